"""Who a caller is, its devices, and notifications to them."""
