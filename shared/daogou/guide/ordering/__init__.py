"""The skills of buying and after-sales. A turn imports them only when it needs one."""
