"""The parts of generate.py. Each adds one kind of clause, with its checks, to a draft."""
