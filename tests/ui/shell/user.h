#pragma once

#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/shell/main_window.h"

#include <QMessageBox>
#include <QTemporaryDir>

#include <deque>
#include <functional>

namespace polhode::test {

/// Sits at a real main window, and works it by mouse and key events alone. Files and settings go
/// into a temporary folder. A function that returns false could not find or reach its target.
class User : public QObject {
    Q_OBJECT

public:
    User();

    /// Shows the window, and waits until it has the keyboard.
    bool sitDown();
    /// Waits until the run is paused and the charts show all of it.
    bool settle();

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    bool clickButton(const QString& actionName);
    void clickInView(const Vec3& point) const;
    void dragInView(const Vec3& from, const Vec3& to) const;
    /// Replaces the text of the inspector's field for these keys, and presses no key more.
    bool type(const QString& keys, const QString& text);
    bool chooseFromContextMenu(QWidget& widget, const QString& entryStart);

    /// Each of these answers one dialog, in order, whenever that opens.
    void willChooseFile(const QString& path);
    void willAnswer(QMessageBox::StandardButton button);
    /// After `fillIn`, if that is given.
    void willAccept(std::function<void(QWidget& dialog)> fillIn = {});
    /// Waits until all of those have opened and closed.
    bool finishDialogs();
    /// Of the last message box that was answered.
    const QString& lastMessage() const { return lastMessage_; }

    QTemporaryDir folder;
    ui::Document document;
    ui::MainWindow window{document};

private:
    void answerDialog();

    std::deque<std::function<bool(QWidget*)>> answers_;
    QString lastMessage_;
};

} // namespace polhode::test
