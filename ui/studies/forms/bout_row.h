#pragma once

#include "physics/scene/match/match.h"

#include <QWidget>

class QLabel;
class QSpinBox;

namespace polhode::ui {

class Document;
class ReasonLabel;

/// How many bouts a study plays, and the points that win one. Those are the match's own.
class BoutRow : public QWidget {
    Q_OBJECT

public:
    /// Its boxes are named NAME-count and NAME-first-to. `suffix` follows the count.
    BoutRow(Document& document, ReasonLabel& reason, const QString& name, int usualCount,
            const QString& suffix = {});

    /// Takes what is being typed, as Return would.
    void takeTyped();
    int count() const;
    void setCount(int count);
    bool isUsual() const;
    void clear();
    void followScene();

private:
    const Document& document_;
    int usualCount_;
    QLabel* noun_;
    QSpinBox* count_;
    QSpinBox* firstTo_;
};

/// "rounds" or "matches".
QString boutsNoun(const Match& match);

} // namespace polhode::ui
