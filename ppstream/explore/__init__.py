"""What a store says about words. All of it is read from the index of sightings, for any slice."""
