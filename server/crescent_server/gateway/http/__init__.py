"""Plain HTTP, on uvicorn and Starlette: the page, the health check, and the request that opens a WebSocket."""
