#include "admission.h"

#include "clock.h"
#include "identity.h"
#include "log.h"
#include "messages.h"

#include <inttypes.h>
#include <stdlib.h>

enum { NEWCOMER_MS = 1000 }; // time enough to present a token

// What closing a connection would cost its player.
typedef enum { STAKE_NONE, STAKE_SEAT, STAKE_ROUND, STAKE_COUNT } Stake;

// A peer's connections with one stake.
typedef struct {
    uint32_t count;
    Session *oldest;
} Tally;

#define REFUSE_FULL REFUSE(BUSY, "too many connections (--max-connections)")
#define REFUSE_HAS_MOST \
    REFUSE(BUSY, "too many connections (--max-connections), and this user or host has the most")

// Each kind once a minute, so that a flood cannot use up the log's allowance of warnings.
static void warn_of_limit(Service *service, LimitWarning kind, const Peer *peer)
{
    static const char *const TEXTS[LIMIT_WARNING_COUNT] = {
        [WARN_PEER_FULL] = "--max-per-peer reached: refusing connections from",
        [WARN_DAEMON_FULL] = "--max-connections reached: refusing connections from",
        [WARN_EVICTING] = "--max-connections reached: closing connections from",
    };
    if (service->now < service->next_limit_warning_at[kind])
        return;
    service->next_limit_warning_at[kind] = service->now + 60 * SECOND_MS;
    char name[IDENTITY_TEXT_SIZE];
    identity_format(peer->identity, name);
    log_warn("%s %s, which has %" PRIu32, TEXTS[kind], name, peer->connections);
}

static Stake stake_of(const Session *session)
{
    if (session->follower.seat == SEAT_NONE)
        return STAKE_NONE;
    const Game *game = session->follower.room->game;
    bool is_against_time = game_has_opponents(game) || game->clock.base_ms > 0;
    return is_against_time && game_phase(game) == PHASE_PLAYING ? STAKE_ROUND : STAKE_SEAT;
}

static bool is_in_overflow(const Session *session)
{
    return session->in_overflow.list;
}

static void leave_peer(Session *session)
{
    if (!session->quota.peer)
        return;
    peer_set_seatless(session->quota.peer, &session->in_seatless, false);
    list_remove(&session->in_peer);
    session->quota.peer->connections--;
}

static Refusal count_under(Session *session, PeerIdentity identity)
{
    Service *service = session->service;
    Peer *peer = peers_find(&service->peers, identity, service->now);
    if (!peer)
        return REFUSE_OUT_OF_MEMORY;
    uint64_t limit = service->options->max_per_peer;
    if (limit > 0 && peer->connections >= limit) {
        warn_of_limit(service, WARN_PEER_FULL, peer);
        return REFUSE(BUSY, "too many connections from this user or host (--max-per-peer)");
    }
    leave_peer(session);
    peer->connections++;
    list_append(&peer->sessions, &session->in_peer);
    quota_set_peer(&session->quota, peer);
    return GRANTED;
}

Refusal admission_change_peer(Session *session, PeerIdentity identity)
{
    Refusal refusal = count_under(session, identity);
    if (!refusal.code)
        connection_set_peer(session->connection, session->quota.peer);
    session_note_seat(session);
    return refusal;
}

static bool has_free_place(const Service *service)
{
    return service->sessions - service->overflow_count < service->options->max_connections;
}

// An operator displaces nobody, and can do everything from the overflow.
static bool needs_no_place(const Session *session)
{
    return session_is_operator(session) &&
           session->quota.peer->connections <= session->service->options->max_connections;
}

static void leave_overflow(Session *session)
{
    if (is_in_overflow(session))
        session->service->overflow_count--;
    list_remove(&session->in_overflow);
}

static Connection *prepare_to_close(Session *session, LimitWarning warning)
{
    warn_of_limit(session->service, warning, session->quota.peer);
    session->quota.is_exempt = true;
    return session->connection;
}

// The oldest without a seat, of the peers that have the most of them; unless it has just come.
static Session *find_idler(const Session *newcomer)
{
    const Service *service = newcomer->service;
    Tally most = {.count = newcomer->quota.peer->seatless_count};
    for (ListNode *node = service->peers.all.first; node; node = node->next) {
        const Peer *peer = CONTAINER_OF(node, Peer, in_all);
        Session *oldest = CONTAINER_OF(peer->seatless.first, Session, in_seatless);
        if (peer->seatless_count > most.count ||
            (most.oldest && peer->seatless_count == most.count &&
             oldest->opened_at < most.oldest->opened_at))
            most = (Tally){peer->seatless_count, oldest};
    }
    return most.oldest && most.oldest->opened_at + NEWCOMER_MS <= service->now ? most.oldest : NULL;
}

// The lowest leaves the overflow first.
static int rank_in_overflow(const Session *session)
{
    if (stake_of(session) == STAKE_ROUND || needs_no_place(session))
        return 3;
    if (session->opened_at + NEWCOMER_MS <= session->service->now)
        return 0;
    return session->has_had_reply ? 2 : 1; // one that has spoken may be about to present a token
}

static Session *first_to_leave_overflow(const Service *service)
{
    Session *first = CONTAINER_OF(service->overflow.first, Session, in_overflow);
    for (ListNode *node = service->overflow.first; node; node = node->next) {
        Session *session = CONTAINER_OF(node, Session, in_overflow);
        if (rank_in_overflow(session) < rank_in_overflow(first))
            first = session;
    }
    return first;
}

static void enter_overflow(Session *session)
{
    Service *service = session->service;
    if (service->overflow_count == OVERFLOW_MAX)
        connection_evict(prepare_to_close(first_to_leave_overflow(service), WARN_DAEMON_FULL),
                         build_error(REFUSE_FULL), service->now);
    list_append(&service->overflow, &session->in_overflow);
    service->overflow_count++;
}

static Refusal admit(Session *session, PeerIdentity identity)
{
    Service *service = session->service;
    Refusal refusal = count_under(session, identity);
    if (refusal.code)
        return refusal;
    Session *idler =
        has_free_place(service) || needs_no_place(session) ? NULL : find_idler(session);
    if (idler)
        connection_evict(prepare_to_close(idler, WARN_EVICTING), build_error(REFUSE_HAS_MOST),
                         service->now);
    if (!has_free_place(service))
        enter_overflow(session);
    service->sessions++;
    session->opened_at = service->now;
    session_note_seat(session);
    return GRANTED;
}

static void end(Session *session)
{
    leave_overflow(session);
    leave_peer(session);
    session->service->sessions--;
    free(session);
}

void admission_accept(void *context, int socket)
{
    Service *service = context;
    Session *session = malloc(sizeof *session);
    Refusal refusal = REFUSE_OUT_OF_MEMORY;
    if (session) {
        *session = (Session){
            .service = service, .follower.seat = SEAT_NONE, .quota.policy = &service->quota_policy};
        refusal = admit(session, identity_of_socket(socket));
    }
    if (refusal.code) {
        free(session);
        service->refusals++;
        connection_reject(service->connections, socket, build_error(refusal), service->now);
        return;
    }
    session->connection =
        connection_open(service->connections, socket, session->quota.peer, session, service->now);
    if (!session->connection) {
        log_error("out of memory: dropping a connection");
        end(session);
    }
}

void admission_on_closed(void *owner)
{
    Session *session = owner;
    computer_cancel(&session->analysis.job);
    session_leave(session);
    end(session);
}

static void tally_peer(const Peer *peer, Tally tallies[static STAKE_COUNT])
{
    for (ListNode *node = peer->sessions.last; node; node = node->previous) {
        Session *session = CONTAINER_OF(node, Session, in_peer);
        Tally *tally = &tallies[stake_of(session)];
        if (!is_in_overflow(session))
            *tally = (Tally){tally->count + 1, session};
    }
}

// A seat is taken only from a peer that will still have as many as the newcomer's, so that two
// peers do not evict each other in turn.
static Session *find_least_at_stake(const Session *newcomer)
{
    Tally most[STAKE_COUNT] = {0};
    for (ListNode *node = newcomer->service->peers.all.first; node; node = node->next) {
        Tally tallies[STAKE_COUNT] = {0};
        tally_peer(CONTAINER_OF(node, Peer, in_all), tallies);
        for (Stake stake = STAKE_NONE; stake < STAKE_COUNT; stake++)
            if (tallies[stake].count > most[stake].count)
                most[stake] = tallies[stake];
    }
    Stake least = STAKE_NONE;
    while (least < STAKE_ROUND && most[least].count == 0)
        least++;
    Tally own[STAKE_COUNT] = {0};
    tally_peer(newcomer->quota.peer, own);
    uint32_t fair_share = own[least].count + (least == STAKE_NONE ? 0 : 1);
    return least < stake_of(newcomer) || most[least].count > fair_share ? most[least].oldest : NULL;
}

Refusal admission_find_place(Session *session, int64_t *work)
{
    Service *service = session->service;
    if (!is_in_overflow(session))
        return GRANTED;
    if (!has_free_place(service)) {
        if (needs_no_place(session))
            return GRANTED;
        *work += service->sessions / 16;
        Session *displaced = find_least_at_stake(session);
        if (!displaced) {
            warn_of_limit(service, WARN_DAEMON_FULL, session->quota.peer);
            return REFUSE_FULL;
        }
        connection_dismiss(prepare_to_close(displaced, WARN_EVICTING),
                           build_error(REFUSE_HAS_MOST));
    }
    leave_overflow(session);
    session_note_seat(session);
    return GRANTED;
}
