"""What `suave new` writes."""
