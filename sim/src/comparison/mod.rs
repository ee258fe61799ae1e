//! `compare` and `tune`: bots that play the same deals from the same seats.
