"""Looking for points that allow, refute or undefine a statement. The kernel replays each one."""
