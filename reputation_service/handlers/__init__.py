"""The RPCs: each checks its request and hands it on."""
