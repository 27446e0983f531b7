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

void setMember(QSet<QString>& set, const QString& title, bool member) {
    if (member) {
        set.insert(title);
    } else {
        set.remove(title);
    }
}

/// A chevron and a bold title, flush left. With nothing to fold it is only a dim title.
class FoldButton : public QToolButton {
public:
    bool isMinor = false; ///< dim, and not bold

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const int indent = isMinor ? 1 : sectionInset;
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        if (isEnabled()) {
            painter.setPen(
                QPen(hasFocus() ? palette().highlight().color() : mutedColor(*this), 1.6));
            painter.save();
            painter.translate(indent + 4, height() / 2.0);
            painter.rotate(isChecked() ? 0 : -90);
            painter.drawPolyline(QPolygonF{{-4, -2}, {0, 2}, {4, -2}});
            painter.restore();
        }
        QFont bold = font();
        bold.setBold(!isMinor);
        painter.setFont(bold);
        painter.setPen(isEnabled() && !isMinor ? palette().windowText().color()
                                               : mutedColor(*this));
        painter.drawText(rect().adjusted(indent + 14, 0, 0, 0), Qt::AlignVCenter, text());
    }
};

} // namespace

Section::Section(const QString& title, const QString& sentence, Folds& folds)
    : folds_(folds), heading_(new QHBoxLayout), title_(new FoldButton), reason_(new ReasonLabel),
      body_(new QWidget), rows_(new QVBoxLayout(body_)) {
    title_->setText(title);
    title_->setAccessibleName(title);
    title_->setToolTip(plainToolTip(sentence.isEmpty() ? tr("Show or hide these rows") : sentence));
    title_->setCheckable(true);
    title_->setChecked(!folds.closed.contains(title));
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
        setMember(folds_.closed, title_->text(), !open);
    });
}

void Section::addRow(QWidget* row) {
    rows_->insertWidget(rows_->count() - (rareRows_ != nullptr ? 2 : 0), row);
    title_->setEnabled(true);
    body_->setVisible(title_->isChecked());
}

void Section::addRareRow(QWidget* row) {
    if (rareRows_ == nullptr) {
        addMore();
    }
    rareRows_->addWidget(row);
}

void Section::addMore() {
    auto* more = new FoldButton;
    more->isMinor = true;
    more->setText(tr("More"));
    more->setObjectName("more " + title_->text().toLower());
    more->setAccessibleName(tr("More of %1").arg(title_->text()));
    more->setToolTip(tr("Show or hide the rows that are seldom needed"));
    more->setCheckable(true);
    more->setChecked(folds_.showingMore.contains(title_->text()));
    more->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    auto* rare = new QWidget;
    addRow(more);
    addRow(rare);
    rare->setVisible(more->isChecked());
    rareRows_ = new QVBoxLayout(rare);
    rareRows_->setContentsMargins({});
    rareRows_->setSpacing(rows_->spacing());
    connect(more, &QToolButton::toggled, this, [this, rare](bool open) {
        rare->setVisible(open);
        setMember(folds_.showingMore, title_->text(), open);
    });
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
