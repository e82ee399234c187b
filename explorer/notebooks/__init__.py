"""Whatever loads or changes a stored system: compiling, history, imports, members and erasing."""
