#include "ui/shell/battle/score.h"

#include "physics/run/battle/rounds.h"
#include "ui/document/document.h"
#include "ui/document/run.h"

#include <limits>

namespace polhode::ui {

Score::Score(Document& document, QObject* parent) : QObject(parent), document_(document) {
    connect(&document, &Document::loaded, this, &Score::clear);
    connect(&document.run(), &Run::frameChanged, this, &Score::count);
    connect(&document.run(), &Run::branched, this, &Score::dropUndone);
}

int Score::pointsOf(Id top) const {
    const Match match = document_.scene().match.value_or(Match{});
    int points = 0;
    for (const auto& [round, verdict] : verdicts_) {
        points += verdict.winner == top ? pointsFor(match, verdict.finish) : 0;
    }
    return points;
}

std::optional<Id> Score::winner() const {
    const Match match = document_.scene().match.value_or(Match{});
    std::map<Id, int> points;
    for (const auto& [round, verdict] : verdicts_) {
        if (match.firstTo == 0 || !verdict.winner) {
            continue;
        }
        int& total = points[*verdict.winner];
        total += pointsFor(match, verdict.finish);
        if (total >= match.firstTo) {
            return verdict.winner;
        }
    }
    return std::nullopt;
}

int Score::nextRound() const {
    int round = document_.run().round();
    do {
        round = round % std::numeric_limits<int>::max() + 1;
    } while (verdicts_.contains(round));
    return round;
}

void Score::clear() {
    verdicts_.clear();
    Q_EMIT changed();
}

void Score::count() {
    const auto frame = document_.run().frame();
    const auto& verdict = frame->standing.verdict;
    if (!verdict) {
        return;
    }
    const auto counted = verdicts_.find(document_.run().round());
    if (counted == verdicts_.end() || counted->second != *verdict) {
        verdicts_.insert_or_assign(document_.run().round(), *verdict);
        Q_EMIT changed();
    }
}

/// If the run branches before its finish, the round no longer counts.
void Score::dropUndone() {
    if (!document_.run().frame()->standing.verdict &&
        verdicts_.erase(document_.run().round()) > 0) {
        Q_EMIT changed();
    }
}

} // namespace polhode::ui
