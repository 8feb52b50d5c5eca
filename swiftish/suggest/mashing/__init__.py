"""What Space writes by itself: the user's typical sentences, each chosen as a whole and revealed word by word."""
