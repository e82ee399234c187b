"""One file a command. docs/json-and-commands.md lists them."""
