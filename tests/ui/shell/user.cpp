#include "tests/ui/shell/user.h"

#include "tests/support/runs.h"
#include "tests/ui/menus.h"
#include "ui/charts/chart_panel.h"
#include "ui/shell/appearance/theme.h"
#include "ui/view/scene_view.h"

#include <QAbstractButton>
#include <QApplication>
#include <QContextMenuEvent>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QSettings>
#include <QTimer>
#include <QToolButton>
#include <QWindow>

#include <algorithm>

namespace polhode::test {

User::User() {
    ui::applyTheme();
    // Qt's own file dialog takes key events, but keeps its history in the settings.
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    static const QTemporaryDir settings;
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, settings.path());
    qputenv("XDG_DATA_HOME", settings.path().toUtf8()); // so that the parts library is empty

    auto* watch = new QTimer(this);
    connect(watch, &QTimer::timeout, this, &User::answerDialog);
    watch->start(20);
}

bool User::sitDown() {
    window.show();
    if (!eventually([this] { return window.windowHandle()->isExposed(); })) {
        return false;
    }
    window.activateWindow();
    return eventually([this] { return window.isActiveWindow(); });
}

bool User::settle() {
    return eventually([this] { return document.run().isIdle() && window.charts().isUpToDate(); });
}

void User::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    QTest::keyClick(QGuiApplication::focusWindow(), key, modifiers);
}

bool User::clickButton(const QString& actionName) {
    for (QToolButton* button : window.findChildren<QToolButton*>()) {
        const QAction* action = button->defaultAction();
        if (action && action->objectName() == actionName && button->isVisible() &&
            button->isEnabled()) {
            QTest::mouseClick(button, Qt::LeftButton);
            return true;
        }
    }
    return false;
}

void User::clickInView(const Vec3& point) const {
    const ui::SceneView& view = window.view();
    QTest::mouseClick(view.surface(), Qt::LeftButton, {}, view.toScreen(point).toPoint());
}

void User::dragInView(const Vec3& from, const Vec3& to) const {
    const ui::SceneView& view = window.view();
    QTest::mousePress(view.surface(), Qt::LeftButton, {}, view.toScreen(from).toPoint());
    QTest::mouseMove(view.surface(), view.toScreen((from + to) / 2).toPoint());
    QTest::mouseMove(view.surface(), view.toScreen(to).toPoint());
    QTest::mouseRelease(view.surface(), Qt::LeftButton, {}, view.toScreen(to).toPoint());
}

bool User::type(const QString& keys, const QString& text) {
    QLineEdit* field = nullptr;
    if (!eventually([&] {
            field = window.findChild<QLineEdit*>(keys);
            return field && field->isVisible();
        })) {
        return false;
    }
    QTest::mouseClick(field, Qt::LeftButton);
    if (!eventually([&] { return field->hasFocus(); })) {
        return false;
    }
    QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(field, text);
    return true;
}

bool User::chooseFromContextMenu(QWidget& widget, const QString& entryStart) {
    const QPoint centre = widget.rect().center();
    QContextMenuEvent event(QContextMenuEvent::Mouse, centre, widget.mapToGlobal(centre));
    QApplication::sendEvent(&widget, &event);
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    for (QAction* entry : menu ? menu->actions() : QList<QAction*>()) {
        if (entry->text().startsWith(entryStart)) {
            test::clickEntry(*menu, entry);
            return true;
        }
    }
    return false;
}

void User::willChooseFile(const QString& path) {
    answers_.emplace_back([path](QWidget* dialog) {
        auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
        if (!name) {
            return false;
        }
        // Its list of completions opens when a thread has read the folder, and takes the keys.
        name->setCompleter(nullptr);
        // The path is pasted, since typing it selects each folder on the way. While that thread
        // is still reading, the dialog can ignore Return.
        return eventually([&] {
            if (dialog->isVisible()) {
                name->clear();
                name->insert(path);
                QTest::keyClick(name, Qt::Key_Return);
            }
            return !dialog->isVisible();
        });
    });
}

void User::willAnswer(QMessageBox::StandardButton button) {
    answers_.emplace_back([this, button](QWidget* dialog) {
        const auto* box = qobject_cast<QMessageBox*>(dialog);
        if (!box || !box->button(button)) {
            return false;
        }
        lastMessage_ = box->text();
        QTest::mouseClick(box->button(button), Qt::LeftButton);
        return true;
    });
}

void User::willAccept(std::function<void(QWidget& dialog)> fillIn) {
    answers_.emplace_back([fillIn = std::move(fillIn)](QWidget* dialog) {
        const auto buttons = dialog->findChildren<QPushButton*>();
        const auto accept = std::ranges::find_if(buttons, &QPushButton::isDefault);
        if (qobject_cast<QMessageBox*>(dialog) || accept == buttons.end() ||
            !(*accept)->isEnabled()) {
            return false;
        }
        if (fillIn) {
            fillIn(*dialog);
        }
        QTest::mouseClick(*accept, Qt::LeftButton);
        return true;
    });
}

bool User::finishDialogs() {
    return eventually([this] { return answers_.empty() && !QApplication::activeModalWidget(); }) &&
           sitDown();
}

void User::answerDialog() {
    QWidget* dialog = QApplication::activeModalWidget();
    // Progress asks nothing, and a test works the workshop itself.
    if (!dialog || !dialog->windowHandle()->isExposed() || dialog->inherits("QProgressDialog") ||
        dialog->objectName() == "workshop") {
        return;
    }
    if (answers_.empty() || !answers_.front()(dialog)) {
        const auto* box = qobject_cast<QMessageBox*>(dialog);
        const QString what = box ? box->text() : dialog->windowTitle();
        QTest::qFail(qPrintable("an unexpected dialog opened: " + what), __FILE__, __LINE__);
        dialog->close();
        return;
    }
    answers_.pop_front();
}

} // namespace polhode::test
