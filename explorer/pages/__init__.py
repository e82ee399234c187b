"""What each template is given. Nothing here reads a form or writes to the database."""
