"""Rules that several games share. They import only `kit`, so `suave new --like` can copy them."""
