#pragma once

#include <QByteArray>
#include <QList>
#include <QObject>

class QAction;
class QDockWidget;
class QMainWindow;
class QShortcut;
class QToolBar;

namespace polhode::ui {

class SceneView;

/// Turns the main window into what a class sees: a full screen with the view, the controls under
/// it and the charts beside it, in large type and bold lines.
class Presenter : public QObject {
    Q_OBJECT

public:
    /// `buttons` stand beside the view. They and `keys` keep their shortcuts, with the menus gone.
    Presenter(QMainWindow& window, SceneView& view, QDockWidget& charts,
              const QList<QAction*>& buttons, const QList<QAction*>& keys);

    /// Checked while it presents.
    QAction* action() const { return action_; }

Q_SIGNALS:
    /// The layout is about to be set aside, or to come back.
    void aboutToSwitch();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void begin();
    void end();
    void fitScreen();

    QMainWindow& window_;
    SceneView& view_;
    QDockWidget& charts_;
    QAction* action_;
    QList<QAction*> buttons_;
    QToolBar* bar_ = nullptr; ///< while it presents
    QShortcut* escape_;
    QByteArray usualLayout_;
    Qt::WindowStates usualState_;
};

} // namespace polhode::ui
