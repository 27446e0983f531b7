#pragma once

#include <QList>
#include <QObject>

class QAction;
class QDockWidget;
class QMainWindow;
class QMenu;

namespace polhode::ui {

class Document;
class FileActions;
struct ActionDescription;

/// The panels of the studies (calibration, sweep, tournament and round robin), with their docks and
/// actions.
class StudyActions : public QObject {
    Q_OBJECT

public:
    StudyActions(Document& document, FileActions& files, QMainWindow& window);

    QAction* tournamentAction() const { return tournamentAction_; }
    /// Puts the panels, closed, in tabs beside another.
    void dockBeside(QDockWidget& other);
    void closePanels();
    void fillMenu(QMenu& menu) const;

Q_SIGNALS:
    /// A panel was opened or closed. Says whether any is open now.
    void openChanged(bool any);

private:
    /// Returns the action that shows it.
    QAction* addPanel(const QString& name, QWidget* panel, const ActionDescription& description);

    QMainWindow& window_;
    QList<QDockWidget*> docks_;
    QList<QAction*> entries_;
    QAction* tournamentAction_ = nullptr;
};

} // namespace polhode::ui
