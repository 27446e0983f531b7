#pragma once

#include <QList>
#include <QObject>

class QAction;
class QDockWidget;
class QMainWindow;
class QMenu;

namespace polhode::ui {

class Chart;
class ChartPanel;
class FileActions;
class FitPanel;

/// Joins the charts to the window: their entries in the Analyse menu, their exports, and the dock
/// of the fit.
class ChartActions : public QObject {
    Q_OBJECT

public:
    /// `import` brings in a measured file.
    ChartActions(ChartPanel& charts, FileActions& files, QAction& import, QMainWindow& window);

    /// Puts the fit's panel, closed, in a tab beside another.
    void dockBeside(QDockWidget& other);
    void closePanel();

    QAction* fitAction() const { return fitAction_; }
    /// From now on the menu ends in a submenu for each chart.
    void endMenu(QMenu& menu);
    /// Those are made each time that the menu opens, and hold good only until it closes.
    const QList<QMenu*>& submenus() const { return submenus_; }

private:
    void fit(Chart& chart);

    ChartPanel& charts_;
    QMainWindow& window_;
    FitPanel* fit_;
    QDockWidget* dock_;
    QAction* fitAction_;
    QList<QMenu*> submenus_;
};

} // namespace polhode::ui
