"""What clients and the server send each other. docs/protocol.md describes it."""
