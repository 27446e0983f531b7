#pragma once

#include <QObject>

class QAction;
class QMainWindow;
class QMenu;

namespace polhode::ui {

class Document;
class HitActions;
class Score;

/// The window's battle controls: the scoreboard, and the actions on rounds and hits.
class Arena : public QObject {
    Q_OBJECT

public:
    /// `tournament` shows that panel, and gets a button on the scoreboard.
    Arena(Document& document, QAction& tournament, QMainWindow& window);

    /// A widget that holds the scoreboard above `view`.
    QWidget* underScoreboard(QWidget& view);
    void fillRunMenu(QMenu& menu) const;

private:
    void setUpMatch();
    void playNextRound();
    void showState();

    Document& document_;
    QMainWindow& window_;
    Score* score_;
    HitActions* hits_;
    QAction* setUpAction_;
    QAction* nextRoundAction_;
    QAction* resetScoreAction_;
    QAction* tournamentAction_;
};

} // namespace polhode::ui
