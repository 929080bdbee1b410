"""Rules: their list, and the dialog that makes one."""
