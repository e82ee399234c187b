"""What each template is given. Nothing here answers a request or writes to the database."""
