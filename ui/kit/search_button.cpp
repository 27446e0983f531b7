#include "ui/kit/search_button.h"

#include "ui/kit/presentation.h"
#include "ui/kit/shown_text.h"

#include <QCoreApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QScreen>
#include <QTreeWidget>
#include <QVBoxLayout>

#include <algorithm>
#include <utility>

namespace polhode::ui {

namespace {

/// A heap of bodies has tens of thousands of numbers, and nobody scrolls through those.
constexpr int mostChoicesListed = 300;

class SearchPopup : public QFrame {
public:
    SearchPopup(std::vector<SearchChoice> choices, QWidget& button)
        : QFrame(&button, Qt::Popup), choices_(std::move(choices)), words_(new QLineEdit),
          list_(new QTreeWidget), rest_(plainLabel()) {
        setAttribute(Qt::WA_DeleteOnClose);
        setFrameShape(StyledPanel);
        words_->setPlaceholderText(SearchButton::tr("Search"));
        words_->setAccessibleName(words_->placeholderText());
        words_->setToolTip(SearchButton::tr("Type a few words, in any order"));
        list_->setAccessibleName(button.accessibleName());
        list_->setColumnCount(2);
        list_->setHeaderHidden(true);
        list_->setRootIsDecorated(false);
        list_->setUniformRowHeights(true);
        list_->setTextElideMode(Qt::ElideMiddle);
        list_->setFocusPolicy(Qt::NoFocus);
        list_->header()->setStretchLastSection(false);
        list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        list_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(4, 4, 4, 4);
        column->addWidget(words_);
        column->addWidget(list_);
        column->addWidget(rest_);
        connect(words_, &QLineEdit::textChanged, this, &SearchPopup::narrow);
        connect(list_, &QTreeWidget::itemClicked, this, &SearchPopup::take);
        narrow();
        placeUnder(button);
        words_->setFocus();
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        switch (event->key()) {
        case Qt::Key_Return:
        case Qt::Key_Enter:
            take(list_->currentItem());
            break;
        case Qt::Key_Up:
        case Qt::Key_Down:
        case Qt::Key_PageUp:
        case Qt::Key_PageDown:
            // Not sent, since a key that the list ignores would come back here.
            static_cast<QObject*>(list_)->event(event);
            break;
        default:
            QFrame::keyPressEvent(event);
        }
    }

private:
    void placeUnder(const QWidget& button) {
        const QRect room = button.screen()->availableGeometry();
        QRect place(button.mapToGlobal(button.rect().bottomLeft()),
                    QSize(26, 20) * fontMetrics().height());
        const QWidget* frame = button.window();
        place.moveRight(std::min({place.right(), room.right(), frame->geometry().right()}));
        place.moveLeft(std::max(place.left(), room.left()));
        place.moveBottom(std::min(place.bottom(), room.bottom()));
        setGeometry(place);
    }

    void narrow() {
        const QStringList words = words_->text().split(' ', Qt::SkipEmptyParts);
        list_->clear();
        int found = 0;
        int named = 0;
        for (std::size_t i = 0; i < choices_.size(); ++i) {
            const SearchChoice& choice = choices_[i];
            const bool fits = std::ranges::all_of(words, [&](const QString& word) {
                return choice.text.contains(word, Qt::CaseInsensitive) ||
                       choice.key.contains(word, Qt::CaseInsensitive);
            });
            if (fits && ++found <= mostChoicesListed) {
                auto* item = new QTreeWidgetItem({choice.text, choice.detail});
                // What is called just that comes before what only has the words in it.
                const bool isNamed = choice.text.section(u'›', -1).trimmed().startsWith(
                    words.join(' '), Qt::CaseInsensitive);
                list_->insertTopLevelItem(isNamed ? named++ : list_->topLevelItemCount(), item);
                item->setSizeHint(0, {0, 3 * fontMetrics().height() / 2});
                item->setData(0, Qt::UserRole, QVariant::fromValue(i));
                item->setToolTip(0, plainToolTip(choice.sentence + '\n' + choice.key));
                item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
                item->setForeground(1, mutedColor(*this));
            }
        }
        list_->setCurrentItem(list_->topLevelItem(0));
        rest_->setText(
            found == 0
                ? SearchButton::tr("Nothing matches.")
                : SearchButton::tr("Type to find the other %1.").arg(found - mostChoicesListed));
        rest_->setVisible(found == 0 || found > mostChoicesListed);
    }

    void take(const QTreeWidgetItem* item) {
        if (item != nullptr) {
            close();
            choices_[item->data(0, Qt::UserRole).value<std::size_t>()].choose();
        }
    }

    std::vector<SearchChoice> choices_;
    QLineEdit* words_;
    QTreeWidget* list_;
    QLabel* rest_;
};

} // namespace

void showSearch(std::vector<SearchChoice> choices, QWidget& anchor) {
    (new SearchPopup(std::move(choices), anchor))->show();
}

SearchButton::SearchButton(std::function<std::vector<SearchChoice>()> choices) {
    connect(this, &QPushButton::clicked, this,
            [this, choices = std::move(choices)] { showSearch(choices(), *this); });
}

void SearchButton::showChoice(const QString& text) {
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed); // a long name must not widen the dock
    setText(menuText(text) + " ▾");
}

} // namespace polhode::ui
