#include "ui/shell/files/gallery.h"

#include "resources/examples/examples.h"
#include "ui/kit/shown_text.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QVBoxLayout>

#include <algorithm>

namespace polhode::ui {
namespace {

constexpr int narrowestCard = 120;
constexpr int cardMargin = 5;

constexpr int cardWordsRole = Gallery::sourceRole + 1;
constexpr int cardIsLessonRole = Gallery::sourceRole + 2;

/// The pictures are 8 to 5.
int pictureHeight(int cardWidth) {
    return (cardWidth - 2 * cardMargin) * 5 / 8;
}

class CardDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const QRect inside = option.rect.adjusted(cardMargin, cardMargin, -cardMargin, 0);
        if (index.data(Gallery::sourceRole).isNull()) {
            QFont bold = option.font;
            bold.setBold(true);
            painter->save();
            painter->setFont(bold);
            painter->setPen(option.palette.color(QPalette::Active, QPalette::Text));
            painter->drawText(inside, Qt::AlignLeft | Qt::AlignBottom, index.data().toString());
            painter->restore();
            return;
        }
        const QRect picture(inside.topLeft(),
                            QSize(inside.width(), pictureHeight(option.rect.width())));
        const bool lit =
            option.state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_HasFocus);
        painter->save();
        painter->setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        painter->drawPixmap(picture, index.data(Qt::DecorationRole).value<QPixmap>());
        painter->setPen(lit ? QPen(option.palette.highlight(), 3) : QPen(option.palette.mid(), 1));
        painter->drawRoundedRect(picture, 2, 2);
        painter->setPen(option.palette.text().color());
        painter->drawText(inside.adjusted(0, picture.height() + 3, 0, 0),
                          Qt::AlignHCenter | Qt::TextWordWrap, index.data().toString());
        if (index.data(cardIsLessonRole).toBool()) {
            const QString word = Gallery::tr("Lesson");
            const QRect badge(picture.topLeft(), option.fontMetrics.size(0, word) + QSize(10, 2));
            painter->fillRect(badge, option.palette.highlight());
            painter->setPen(option.palette.highlightedText().color());
            painter->drawText(badge, Qt::AlignCenter, word);
        }
        painter->restore();
    }
};

} // namespace

Gallery::Gallery(QWidget* parent) : QListWidget(parent) {
    setObjectName("gallery");
    setAccessibleName(tr("Examples"));
    setToolTip(tr("Click an example or a lesson to open it"));
    setItemDelegate(new CardDelegate(this));
    setViewMode(IconMode);
    setMovement(Static);
    setResizeMode(Adjust);
    setSelectionMode(NoSelection);
    setFrameShape(NoFrame);
    setVerticalScrollMode(ScrollPerPixel);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::TabFocus); // after a click, Space still plays
    viewport()->setAttribute(Qt::WA_Hover);
    viewport()->setCursor(Qt::PointingHandCursor);
    for (const Topic& topic : topics()) {
        const QString heading = QString::fromStdString(topic.title);
        (new QListWidgetItem(heading, this))->setFlags(Qt::NoItemFlags);
        for (const Example& example : topic.examples) {
            const QString name = QString::fromStdString(example.name);
            const QString title = QString::fromStdString(example.title);
            auto* card = new QListWidgetItem(title.section(':', 0, 0), this);
            card->setData(Qt::DecorationRole, QPixmap(":/pictures/" + name + ".png"));
            card->setData(sourceRole, "example:" + name);
            card->setData(
                cardWordsRole,
                QStringList{heading, name, title, QString::fromStdString(example.notes)}.join(' '));
            card->setData(cardIsLessonRole, example.isLesson);
            card->setToolTip(plainToolTip(title));
        }
    }
    connect(this, &QListWidget::itemClicked, this, &Gallery::choose);
}

void Gallery::search(const QString& words) {
    const QStringList wanted = words.simplified().split(' ');
    QListWidgetItem* heading = nullptr;
    for (int row = 0; row < count(); ++row) {
        QListWidgetItem* each = item(row);
        const QString text = each->data(cardWordsRole).toString();
        const bool fits = !text.isEmpty() && std::ranges::all_of(wanted, [&](const QString& word) {
            return text.contains(word, Qt::CaseInsensitive);
        });
        heading = text.isEmpty() ? each : heading;
        each->setHidden(!fits);
        if (fits && heading != nullptr) {
            heading->setHidden(false);
        }
    }
    scrollToTop();
}

QWidget* Gallery::underSearchBox() {
    auto* box = new QLineEdit;
    box->setObjectName("gallery-search");
    box->setAccessibleName(tr("Search the examples"));
    box->setToolTip(
        tr("Words of a topic, a title or the notes. Enter opens the first that is found"));
    box->setPlaceholderText(tr("Search, such as “lesson” or “friction”"));
    box->setClearButtonEnabled(true);
    connect(box, &QLineEdit::textChanged, this, &Gallery::search);
    connect(box, &QLineEdit::returnPressed, this, [this] { choose(firstCardOnShow()); });

    auto* holder = new QWidget;
    auto* column = new QVBoxLayout(holder);
    column->setContentsMargins(0, 4, 0, 0);
    column->setSpacing(2);
    column->addWidget(box);
    column->addWidget(this);
    return holder;
}

QListWidgetItem* Gallery::firstCardOnShow() const {
    for (int row = 0; row < count(); ++row) {
        if (!item(row)->isHidden() && !item(row)->data(sourceRole).isNull()) {
            return item(row);
        }
    }
    return nullptr;
}

void Gallery::paintEvent(QPaintEvent* event) {
    QListWidget::paintEvent(event);
    if (firstCardOnShow() == nullptr) {
        QPainter painter(viewport());
        painter.setPen(palette().placeholderText().color());
        painter.drawText(viewport()->rect(), Qt::AlignCenter, tr("No example has those words."));
    }
}

void Gallery::keyPressEvent(QKeyEvent* event) {
    const bool enters = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (enters && currentItem() != nullptr) {
        choose(currentItem());
    } else {
        QListWidget::keyPressEvent(event);
    }
}

void Gallery::resizeEvent(QResizeEvent* event) {
    // The list wraps a row that fills it to the last pixels.
    const int room = viewport()->width() - cardMargin;
    const int card = room / std::max(1, room / narrowestCard);
    const int line = fontMetrics().height();
    for (int row = 0; row < count(); ++row) {
        item(row)->setSizeHint(item(row)->data(sourceRole).isNull()
                                   ? QSize(room, line + 2 * cardMargin)
                                   : QSize(card, pictureHeight(card) + 2 * (line + cardMargin)));
    }
    QListWidget::resizeEvent(event);
}

void Gallery::choose(const QListWidgetItem* item) {
    if (item != nullptr && !item->data(sourceRole).isNull()) {
        Q_EMIT chosen(item->data(sourceRole).toString());
    }
}

} // namespace polhode::ui
