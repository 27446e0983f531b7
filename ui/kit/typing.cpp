#include "ui/kit/typing.h"

#include <QApplication>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace polhode::ui {

void commitTyping() {
    QWidget* focus = QApplication::focusWidget();
    if (qobject_cast<QLineEdit*>(focus) || qobject_cast<QPlainTextEdit*>(focus)) {
        focus->clearFocus();
    }
}

} // namespace polhode::ui
