#include "ui/kit/text_box.h"

#include <QKeyEvent>

namespace polhode::ui {

TextBox::TextBox(std::function<void(const std::string&)> commit) : commit_(std::move(commit)) {
    setTabChangesFocus(true);
}

void TextBox::showText(const std::string& text) {
    if (const QString shown = QString::fromStdString(text);
        !document()->isModified() && shown != toPlainText()) {
        setPlainText(shown);
    }
}

bool TextBox::event(QEvent* event) {
    const bool shortcut = event->type() == QEvent::ShortcutOverride &&
                          static_cast<QKeyEvent*>(event)->modifiers().testFlag(Qt::ControlModifier);
    if ((shortcut || event->type() == QEvent::FocusOut) && document()->isModified()) {
        document()->setModified(false);
        commit_(toPlainText().toStdString());
    }
    return QPlainTextEdit::event(event);
}

} // namespace polhode::ui
