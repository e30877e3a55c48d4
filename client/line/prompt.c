#include "line/prompt.h"

#include "game/clocks.h"
#include "game/words.h"

Prompt prompt_now(const LineMode *mode)
{
    const ModelView *view = mode->view;
    if (model_is_busy(mode->model) || analyses_are_pending(&view->analyses) ||
        view->link != LINK_UP)
        return PROMPT_NONE;
    if (mode->choosing_first)
        return PROMPT_WHO_FIRST;
    if (snapshot_is_record(&view->game))
        return PROMPT_RECORD;
    if (model_can(mode->model, VERB_MOVE))
        return PROMPT_MOVE;
    if (model_can(mode->model, VERB_CLAIM))
        return PROMPT_CLAIM;
    return model_can(mode->model, VERB_REMATCH) ? PROMPT_PLAY_AGAIN : PROMPT_NONE;
}

static Phrase move_prompt(const ModelView *view)
{
    const Snapshot *game = &view->game;
    const char *mark = words_mark(game->you);
    Phrase text = game->together
                      ? phrase(_("Your move (%s), %s:"), mark, words_name(game, game->you).text)
                      : phrase(_("Your move (%s):"), mark);
    Phrase clocks = words_clocks(game, &view->countdowns);
    return *clocks.text ? phrase("[%s] %s", clocks.text, text.text) : text;
}

Phrase prompt_text(const LineMode *mode, Prompt prompt)
{
    switch (prompt) {
    case PROMPT_WHO_FIRST:
        return phrase("%s %s", words_who_goes_first(), _("(me, computer, random, or a cell)"));
    case PROMPT_MOVE:
        return move_prompt(mode->view);
    case PROMPT_RECORD:
        return phrase("%s", _("What next? (show N, try N, quit)"));
    case PROMPT_CLAIM:
        return phrase("%s", _("Type claim to take the win, or keep waiting:"));
    default:
        return phrase("%s", _("Play again? (yes, no, review)"));
    }
}
