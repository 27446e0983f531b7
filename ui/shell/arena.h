#pragma once

#include <QObject>

class QAction;
class QDockWidget;
class QMainWindow;
class QMenu;

namespace polhode::ui {

class Document;
class FileActions;
class HitActions;
class Score;
class TournamentPanel;

/// What the window has for battles: the scoreboard, the actions on rounds and hits, and the
/// tournament's panel.
class Arena : public QObject {
    Q_OBJECT

public:
    Arena(Document& document, FileActions& files, QMainWindow& window);

    /// A widget that holds the scoreboard above `view`.
    QWidget* underScoreboard(QWidget& view);
    /// Puts the tournament's panel, closed, in a tab beside another.
    void dockBeside(QDockWidget& other);
    void closeTournament();
    void fillRunMenu(QMenu& menu) const;
    void fillAnalyseMenu(QMenu& menu) const;

private:
    void setUpMatch();
    void playNextRound();
    void makeRoom(bool open);
    void showState();

    Document& document_;
    QMainWindow& window_;
    Score* score_;
    HitActions* hits_;
    TournamentPanel* tournament_;
    QDockWidget* dock_;
    QAction* setUpAction_;
    QAction* nextRoundAction_;
    QAction* resetScoreAction_;
    QAction* tournamentAction_;
};

} // namespace polhode::ui
