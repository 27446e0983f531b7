#include "ui/shell/files/recovery_bar.h"

#include "ui/kit/actions.h"
#include "ui/shell/files/file_actions.h"
#include "ui/shell/files/recovery.h"

#include <QFileInfo>
#include <QLabel>
#include <QLocale>
#include <QPushButton>

#include <exception>

namespace polhode::ui {

RecoveryBar::RecoveryBar(Recovery& recovery, FileActions& files, QWidget* parent)
    : QToolBar(tr("Recovery"), parent), recovery_(recovery), files_(files), message_(new QLabel) {
    setObjectName("recovery-bar");
    setMovable(false);
    toggleViewAction()->setVisible(false);
    message_->setTextFormat(Qt::PlainText);
    message_->setContentsMargins(8, 0, 8, 0);
    QFont bold = font();
    bold.setBold(true);
    message_->setFont(bold);
    addWidget(message_);
    const auto addButton = [this](const char* name, const QString& text, const QString& tip,
                                  auto clicked) {
        auto* button = new QPushButton(text);
        button->setObjectName(name);
        button->setToolTip(tip);
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QPushButton::clicked, this, clicked);
        addWidget(button);
    };
    addButton("recover", tr("Recover"), tr("Open that work"), [this] { restore(); });
    addButton("recover-later", tr("Later"), tr("Ask again at the next start"), [this] { hide(); });
    addButton("recover-discard", tr("Discard"), tr("Delete that work for good"), [this] {
        recovery_.discardLost();
        offerNext();
    });
}

void RecoveryBar::offerNext() {
    const auto lost = recovery_.findLost();
    setVisible(lost.has_value());
    if (lost) {
        lostAt_ = lost->time;
        const QString name = lost->origin.isEmpty()
                                 ? tr("a scene with no file")
                                 : tr("“%1”").arg(QFileInfo(lost->origin).fileName());
        message_->setText(tr("Polhode stopped with unsaved changes to %1 (%2).")
                              .arg(name, QLocale().toString(lost->time, QLocale::ShortFormat)));
    }
}

void RecoveryBar::restore() {
    if (!files_.mayDiscard()) {
        return;
    }
    try {
        recovery_.restoreLost();
        files_.distrustFileAfter(lostAt_);
        offerNext();
    } catch (const std::exception& error) {
        showError(window(), tr("The work could not be recovered."), error.what());
    }
}

} // namespace polhode::ui
