#pragma once

#include "physics/scene/frame/standing.h"

#include <QObject>

#include <map>

namespace polhode::ui {

class Document;

/// The verdicts of the rounds that have been watched to their finish. A round counts once, by the
/// last way that it ended, however often it is rewound or repeated.
class Score : public QObject {
    Q_OBJECT

public:
    explicit Score(Document& document, QObject* parent = nullptr);

    int rounds() const { return static_cast<int>(verdicts_.size()); }
    int pointsOf(Id top) const;
    /// The top that has the points that win the match, if that is first to some.
    std::optional<Id> winner() const;
    /// The first round after the present one that has not been counted.
    int nextRound() const;
    void clear();

Q_SIGNALS:
    void changed();

private:
    void count();
    void dropUndone();

    Document& document_;
    std::map<int, Verdict> verdicts_;
};

} // namespace polhode::ui
