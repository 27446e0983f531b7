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
#include <optional>
#include <utility>

namespace polhode::ui {

namespace {

/// A heap of bodies has tens of thousands of numbers, and nobody scrolls through those.
constexpr int mostChoicesListed = 300;

/// How well a choice fits what was typed, the best first.
enum class SearchRank {
    Named,        ///< its own name, after the last "›", begins with all that was typed
    LeadingWord,  ///< as the next, and its own name begins with one of the typed words
    WordStarts,   ///< each typed word begins one of its words
    InsideOfWords ///< as "meter" is in "Parameter"
};

bool beginsAWordOf(const QString& text, const QString& word) {
    for (qsizetype at = text.indexOf(word, 0, Qt::CaseInsensitive); at >= 0;
         at = text.indexOf(word, at + 1, Qt::CaseInsensitive)) {
        if (at == 0 || !text[at - 1].isLetterOrNumber()) {
            return true;
        }
    }
    return false;
}

/// Nothing unless the choice holds every word.
std::optional<SearchRank> searchRankOf(const SearchChoice& choice, const QStringList& words) {
    const QString all = choice.text + ' ' + choice.key;
    if (!std::ranges::all_of(
            words, [&](const QString& word) { return all.contains(word, Qt::CaseInsensitive); })) {
        return std::nullopt;
    }
    const QString name = choice.text.section(u'›', -1).trimmed();
    const auto beginsName = [&](const QString& text) {
        return name.startsWith(text, Qt::CaseInsensitive);
    };
    if (beginsName(words.join(' '))) {
        return SearchRank::Named;
    }
    if (!std::ranges::all_of(words,
                             [&](const QString& word) { return beginsAWordOf(all, word); })) {
        return SearchRank::InsideOfWords;
    }
    return std::ranges::any_of(words, beginsName) ? SearchRank::LeadingWord
                                                  : SearchRank::WordStarts;
}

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
        std::vector<std::pair<SearchRank, std::size_t>> ranked;
        for (std::size_t i = 0; i < choices_.size(); ++i) {
            if (const std::optional<SearchRank> rank = searchRankOf(choices_[i], words)) {
                ranked.emplace_back(*rank, i);
            }
        }
        std::ranges::sort(ranked);
        const auto found = static_cast<int>(ranked.size());
        ranked.resize(std::min<std::size_t>(ranked.size(), mostChoicesListed));
        list_->clear();
        for (const auto& [rank, i] : ranked) {
            const SearchChoice& choice = choices_[i];
            auto* item = new QTreeWidgetItem(list_, {choice.text, choice.detail});
            item->setSizeHint(0, {0, 3 * fontMetrics().height() / 2});
            item->setData(0, Qt::UserRole, QVariant::fromValue(i));
            item->setToolTip(0, plainToolTip(choice.sentence + '\n' + choice.key));
            item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
            item->setForeground(1, mutedColor(*this));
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
