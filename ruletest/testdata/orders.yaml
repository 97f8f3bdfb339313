priority:
  filter: is_vip(email) or total > $large
