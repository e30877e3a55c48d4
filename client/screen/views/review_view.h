// What the review page shows in the panel and in the line of news.
#pragma once

#include "screen/pages/state.h"

// The win that the player asked to see, if any.
ForcedWin review_view_win(const Ui *ui);

Phrase review_view_headline(const Ui *ui);
Mark review_view_colour(const Ui *ui); // of the headline

// Below the headline: the graph, if there is room, and what the move was worth.
void review_view_detail(const Ui *ui, Rect room, Targets *targets);

Phrase review_view_news(const Ui *ui);
