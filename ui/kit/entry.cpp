#include "ui/kit/entry.h"

#include "physics/core/quantity.h"
#include "ui/kit/presentation.h"

#include <QKeyEvent>
#include <QMenu>
#include <QPainter>

#include <limits>
#include <utility>

namespace polhode::ui {
namespace {

constexpr int affixPadding = 5;

} // namespace

Entry::Entry(std::function<bool(const QString&)> commit) : commit_(std::move(commit)) {
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setMaxLength(std::numeric_limits<int>::max());
    connect(this, &QLineEdit::editingFinished, this, &Entry::submit);
}

void Entry::showValue(const QString& text, bool derived) {
    if (isModified() || refused_) {
        return;
    }
    if (font().italic() != derived) {
        QFont slanted = font();
        slanted.setItalic(derived);
        setFont(slanted);
    }
    setPlaceholderText(mixed_ ? mixedText() : emptyText_);
    if (const QString shown = mixed_ ? QString() : text; shown != this->text()) {
        setText(shown);
        hasFocus() ? selectAll() : setCursorPosition(0);
    }
}

void Entry::setEmptyText(const QString& text) {
    emptyText_ = text;
}

void Entry::setMixed(bool mixed) {
    mixed_ = mixed;
}

QWidget* Entry::makeGrip() {
    auto* grip = new QWidget(this);
    grip->resize(textMargins().left() + 2, sizeHint().height());
    return grip;
}

void Entry::setAffixes(const QString& prefix, const QString& suffix) {
    if (prefix == prefix_ && suffix == suffix_) {
        return;
    }
    prefix_ = prefix;
    suffix_ = suffix;
    const auto room = [this](const QString& affix) {
        return affix.isEmpty() ? 0 : fontMetrics().horizontalAdvance(affix) + affixPadding;
    };
    setTextMargins(room(prefix), 0, room(suffix), 0);
    update();
}

// Only typed text is ever read back, so the rounding in what is shown never reaches the scene.
void Entry::submit() {
    if (!isModified()) {
        return;
    }
    const QString typed = text();
    setModified(false);
    refused_ = true; // holds the text through the refresh that the edit sets off
    if (commit_(typed)) {
        settle();
    } else {
        setModified(true);
        update();
    }
}

void Entry::offerReadings() {
    const std::vector<std::string> readings = readingsOf(text().toStdString());
    if (readings.size() < 2) {
        return;
    }
    auto* menu = new QMenu(this);
    menu->setObjectName("readings");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const std::string& reading : readings) {
        menu->addAction(QString::fromStdString(reading), this, [this, reading] {
            setText(QString::fromStdString(reading));
            setModified(true);
            submit();
        });
    }
    menu->popup(mapToGlobal(rect().bottomLeft()));
}

void Entry::settle() {
    setModified(false);
    refused_ = false;
    update();
    Q_EMIT settled();
}

bool Entry::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        // With nothing typed, undo is the scene's; with something typed, Esc is ours.
        if (!isModified() &&
            (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))) {
            return false;
        }
        if (isModified() && key->key() == Qt::Key_Escape) {
            event->accept();
            return true;
        }
    }
    return QLineEdit::event(event);
}

void Entry::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        settle();
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        submit();
        if (refused_) {
            offerReadings();
        }
    } else {
        QLineEdit::keyPressEvent(event);
        return;
    }
    if (!refused_ && hasFocus()) {
        parentWidget()->setFocus(); // so that Space plays, and does not type
    }
}

void Entry::focusInEvent(QFocusEvent* event) {
    QLineEdit::focusInEvent(event);
    justClickedInto_ = event->reason() == Qt::MouseFocusReason;
}

void Entry::mousePressEvent(QMouseEvent* event) {
    if (std::exchange(justClickedInto_, false) && !refused_) {
        selectAll();
    } else {
        QLineEdit::mousePressEvent(event);
    }
}

void Entry::paintEvent(QPaintEvent* event) {
    QLineEdit::paintEvent(event);
    QPainter painter(this);
    QFont upright = font();
    upright.setItalic(false);
    painter.setFont(upright);
    painter.setPen(mutedColor(*this));
    const QRect inside = rect().adjusted(affixPadding, 0, -affixPadding, 0);
    painter.drawText(inside, Qt::AlignLeft | Qt::AlignVCenter, prefix_);
    painter.drawText(inside, Qt::AlignRight | Qt::AlignVCenter, suffix_);
    if (refused_) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(errorColor(*this), 2));
        painter.drawRoundedRect(rect().adjusted(1, 1, -1, -1), 2, 2);
    }
}

} // namespace polhode::ui
