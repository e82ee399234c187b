"""Other programs' files: text in, values out, and back."""
