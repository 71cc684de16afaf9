"""What a crowd's answers come to. Plain Python, with no Django."""
