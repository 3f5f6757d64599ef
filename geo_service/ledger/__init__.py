"""The record: accounts, ratings, periods and bonuses. All of the service's SQL on it is here."""
