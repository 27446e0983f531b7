#include "ui/shell/lesson/presenter.h"

#include "ui/kit/actions.h"
#include "ui/kit/typing.h"
#include "ui/shell/dock_layout.h"
#include "ui/view/scene_view.h"

#include <QApplication>
#include <QDockWidget>
#include <QMainWindow>
#include <QMenuBar>
#include <QShortcut>
#include <QStatusBar>
#include <QToolBar>

namespace polhode::ui {

namespace {

/// The screen is this many letters high. On a picture 1.5 m high that is 4.5 cm, which by the usual
/// rule of 1 in 200 reads from 9 m.
constexpr double lettersInScreenHeight = 33;

constexpr double presentedChartsShare = 0.35;

} // namespace

Presenter::Presenter(QMainWindow& window, SceneView& view, QDockWidget& charts,
                     const QList<QAction*>& buttons, const QList<QAction*>& keys)
    : QObject(&window), window_(window), view_(view), charts_(charts),
      action_(makeAction(
          this, {"present", tr("Pre&sent"), "present", Qt::Key_F5,
                 tr("Fill the screen with the view, the controls and the charts, or go back")})),
      buttons_(buttons), escape_(new QShortcut(Qt::Key_Escape, &window)) {
    action_->setCheckable(true);
    window.addActions(QList{action_} + buttons + keys);
    escape_->setEnabled(false);
    connect(escape_, &QShortcut::activated, action_, &QAction::toggle);
    connect(action_, &QAction::toggled, this, [this](bool on) {
        commitTyping();
        Q_EMIT aboutToSwitch();
        escape_->setEnabled(on);
        window_.menuBar()->setVisible(!on);
        window_.statusBar()->setVisible(!on);
        on ? begin() : end();
        view_.setFocus();
    });
}

void Presenter::begin() {
    usualLayout_ = setDocksAside(window_, charts_);
    usualState_ = window_.windowState();
    for (QToolBar* bar : window_.findChildren<QToolBar*>(Qt::FindDirectChildrenOnly)) {
        bar->hide();
    }
    const bool hasCharts = !charts_.isHidden();
    window_.removeDockWidget(&charts_);
    window_.addDockWidget(Qt::RightDockWidgetArea, &charts_);
    charts_.setVisible(hasCharts);
    bar_ = new QToolBar(tr("Presentation"), &window_);
    bar_->setMovable(false);
    bar_->toggleViewAction()->setVisible(false);
    bar_->addActions(buttons_);
    bar_->addSeparator();
    bar_->addAction(action_);
    bar_->setObjectName("presentation-bar");
    window_.addToolBar(Qt::LeftToolBarArea, bar_);
    window_.installEventFilter(this);
    window_.setWindowState(usualState_ | Qt::WindowFullScreen);
    fitScreen();
}

void Presenter::end() {
    window_.removeEventFilter(this);
    window_.removeToolBar(bar_);
    std::exchange(bar_, nullptr)->deleteLater(); // its own button may be the caller
    window_.centralWidget()->setFont({});
    charts_.setFont({});
    view_.setMagnification(1);
    window_.setWindowState(usualState_);
    bringDocksBack(window_, usualLayout_);
}

void Presenter::fitScreen() {
    QFont large = QApplication::font();
    const double usual = QFontInfo(large).pixelSize();
    const double factor = std::max(1.0, window_.height() / lettersInScreenHeight / usual);
    large.setPixelSize(qRound(factor * usual));
    window_.centralWidget()->setFont(large);
    charts_.setFont(large);
    view_.setMagnification(factor);
    bar_->setIconSize(factor * QSize(22, 22));
    window_.resizeDocks({&charts_}, {qRound(presentedChartsShare * window_.width())},
                        Qt::Horizontal);
}

bool Presenter::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        fitScreen();
    }
    return false;
}

} // namespace polhode::ui
