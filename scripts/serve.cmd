@echo off
rem Runs crescent-server from this checkout, setting up .venv first if need be.
call "%~dp0_venv.cmd"
if not "%errorlevel%"=="0" exit /b 1
"%~dp0..\.venv\Scripts\crescent-server.exe" %*
exit /b %errorlevel%
