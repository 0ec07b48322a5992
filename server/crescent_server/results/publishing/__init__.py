"""Results for readers outside: a chat, a spreadsheet, a club's page. Made from replies, so it can show nothing more."""
