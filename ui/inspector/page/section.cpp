#include "ui/inspector/page/section.h"

#include "ui/kit/presentation.h"
#include "ui/kit/reason_label.h"
#include "ui/kit/shown_text.h"

#include <QBoxLayout>
#include <QPainter>
#include <QToolButton>

namespace polhode::ui {
namespace {

constexpr int headingHeight = 26;
constexpr int sectionInset = 10;

/// A chevron and a bold title, flush left. With nothing to fold it is only a dim title.
class FoldButton : public QToolButton {
protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        constexpr int textIndent = 24;
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        if (isEnabled()) {
            painter.setPen(
                QPen(hasFocus() ? palette().highlight().color() : mutedColor(*this), 1.6));
            painter.save();
            painter.translate(sectionInset + 4, height() / 2.0);
            painter.rotate(isChecked() ? 0 : -90);
            painter.drawPolyline(QPolygonF{{-4, -2}, {0, 2}, {4, -2}});
            painter.restore();
        }
        QFont bold = font();
        bold.setBold(true);
        painter.setFont(bold);
        painter.setPen(isEnabled() ? palette().windowText().color() : mutedColor(*this));
        painter.drawText(rect().adjusted(textIndent, 0, 0, 0), Qt::AlignVCenter, text());
    }
};

} // namespace

Section::Section(const QString& title, const QString& sentence, bool folded)
    : heading_(new QHBoxLayout), title_(new FoldButton), reason_(new ReasonLabel),
      body_(new QWidget), rows_(new QVBoxLayout(body_)) {
    title_->setText(title);
    title_->setAccessibleName(title);
    title_->setToolTip(plainToolTip(sentence.isEmpty() ? tr("Show or hide these rows") : sentence));
    title_->setCheckable(true);
    title_->setChecked(!folded);
    title_->setEnabled(false);
    title_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    title_->setFixedHeight(headingHeight);
    heading_->addWidget(title_);
    heading_->setContentsMargins(0, 0, sectionInset / 2, 0);
    rows_->setContentsMargins(sectionInset, 6, sectionInset, 8);
    rows_->setSpacing(4);
    reason_->setContentsMargins(sectionInset, 4, sectionInset, 4);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(heading_);
    layout->addWidget(reason_);
    layout->addWidget(body_);
    body_->hide();
    connect(title_, &QToolButton::toggled, this, [this](bool open) {
        body_->setVisible(open);
        Q_EMIT foldedChanged(!open);
    });
}

void Section::addRow(QWidget* row) {
    rows_->addWidget(row);
    title_->setEnabled(true);
    body_->setVisible(title_->isChecked());
}

QToolButton* Section::addButton(const QString& text, std::function<void()> edit) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setAutoRaise(true);
    button->setAccessibleName(text + ' ' + title_->text().toLower());
    button->setToolTip(plainToolTip(button->accessibleName()));
    heading_->addWidget(button);
    connect(button, &QToolButton::clicked, this,
            [this, edit = std::move(edit)] { reason_->attempt(edit); });
    return button;
}

void Section::paintEvent(QPaintEvent* /*event*/) {
    QColor band = palette().windowText().color();
    band.setAlphaF(0.06F);
    QPainter(this).fillRect(0, 1, width(), headingHeight - 1, band);
}

} // namespace polhode::ui
