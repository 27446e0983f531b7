#include "ui/kit/reason_label.h"

#include "physics/core/error.h"
#include "ui/kit/presentation.h"

namespace polhode::ui {

ReasonLabel::ReasonLabel() {
    setObjectName("reason");
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    hide();
}

bool ReasonLabel::attempt(const std::function<void()>& edit) {
    try {
        edit();
        hide();
        return true;
    } catch (const InputError& error) {
        const QString cause = QString::fromStdString(error.cause());
        setText(cause.left(1).toUpper() + cause.mid(1));
        tint(*this, errorColor(*this));
        show();
        return false;
    }
}

} // namespace polhode::ui
