#include "ui/shell/battle/scoreboard.h"

#include "physics/scene/things.h"
#include "ui/document/colors.h"
#include "ui/document/display_units.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/kit/shown_text.h"
#include "ui/shell/battle/score.h"

#include <QAction>
#include <QBoxLayout>
#include <QPainter>
#include <QToolButton>

#include <algorithm>
#include <cmath>
#include <utility>

namespace polhode::ui {

namespace {

constexpr int scoreboardGap = 4;
constexpr qsizetype mostCardsAbreast = 4;
constexpr double cardHeightInLines = 2.5;

QFont scoreboardFont(QFont font, double scale) {
    font.setPointSizeF(scale * QFontInfo(font).pointSizeF());
    font.setBold(true);
    return font;
}

void drawScoreboardText(QPainter& painter, const QRectF& area, const QString& text) {
    painter.drawText(area, Qt::AlignVCenter | Qt::TextSingleLine,
                     QFontMetricsF(painter.font()).elidedText(text, Qt::ElideRight, area.width()));
}

QString scoreboardSpinText(const BodySample& top, const Unit& unit) {
    const double spin = top.angularVelocity.dot(top.pose.orientation * Vec3::UnitZ());
    const double shown = std::round(unit.fromSi(std::abs(spin)));
    QString amount = QString::number(shown, 'f', 0) + ' ' + unitText(unit);
    if (shown == 0) {
        return amount;
    }
    return (spin > 0 ? Scoreboard::tr("%1, left spin") : Scoreboard::tr("%1, right spin"))
        .arg(amount);
}

QString scoreboardOutText(const Elimination& out) {
    return (out.finish == Finish::Over ? Scoreboard::tr("Out: over, %1 s")
                                       : Scoreboard::tr("Out: spin, %1 s"))
        .arg(out.time, 0, 'f', 1);
}

QString scoreboardHeadline(const Frame& frame, const Scene& scene) {
    const auto& verdict = frame.standing.verdict;
    if (!verdict) {
        const int hits = frame.world.hits.count;
        if (hits == 0) {
            return frame.time == 0 ? Scoreboard::tr("Ready") : Scoreboard::tr("No hit yet");
        }
        return hits == 1 ? Scoreboard::tr("1 hit") : Scoreboard::tr("%1 hits").arg(hits);
    }
    if (!verdict->winner) {
        return Scoreboard::tr("A draw at %1 s").arg(verdict->time, 0, 'f', 1);
    }
    return (verdict->finish == Finish::Over ? Scoreboard::tr("%1 wins by an over finish")
                                            : Scoreboard::tr("%1 wins by a spin finish"))
        .arg(QString::fromStdString(nameOf(scene, *verdict->winner)));
}

} // namespace

Scoreboard::Scoreboard(Document& document, const Score& score, QWidget* parent)
    : QWidget(parent), document_(document), score_(score), buttons_(new QHBoxLayout) {
    setAccessibleName(tr("Scoreboard"));
    setToolTip(tr("Each top's spin, and its points from the rounds watched so far.\n"
                  "Left spin is counter-clockwise from above. Round 0 is the scene as written."));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(scoreboardGap, 2, scoreboardGap, 0);
    column->addLayout(buttons_);
    column->addStretch();
    buttons_->setSpacing(2);
    buttons_->addStretch();
    connect(&document.run(), &Run::frameChanged, this, &Scoreboard::refresh);
    connect(&document, &Document::sceneChanged, this, &Scoreboard::refresh);
    connect(&document.units(), &DisplayUnits::changed, this, &Scoreboard::refresh);
    connect(&document.run(), &Run::roundChanged, this, qOverload<>(&QWidget::update));
    connect(&document, &Document::sceneChanged, this, qOverload<>(&QWidget::update));
    connect(&score, &Score::changed, this, &Scoreboard::refresh);
    refresh();
}

void Scoreboard::addButton(QAction* action, Qt::ToolButtonStyle style) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setToolButtonStyle(style);
    button->setAutoRaise(style == Qt::ToolButtonIconOnly);
    button->setIconSize({18, 18});
    button->setFixedHeight(headlineHeight() - 6);
    button->setAccessibleName(action->iconText());
    buttons_->addWidget(button);
}

QString Scoreboard::roundText() const {
    const int points = document_.scene().match.value_or(Match{}).firstTo;
    const int round = document_.run().round();
    return points > 0 ? tr("Round %1, first to %2").arg(round).arg(points)
                      : tr("Round %1").arg(round);
}

void Scoreboard::refresh() {
    const Scene& scene = document_.scene();
    setHidden(!scene.match);
    if (!scene.match) {
        return;
    }
    const auto frame = document_.run().frame();
    const Standing& standing = frame->standing;
    QList<Card> cards;
    for (const Top& top : scene.tops) {
        Card card{.name = QString::fromStdString(top.name),
                  .color = colorOf(scene, top.id),
                  .points = score_.pointsOf(top.id),
                  .won = standing.verdict && standing.verdict->winner == top.id};
        const auto out = std::ranges::find(standing.out, top.id, &Elimination::top);
        card.out = out != standing.out.end() && !card.won;
        if (card.out) {
            card.state = scoreboardOutText(*out);
        } else if (const BodySample* now = findById(frame->bodies, top.id)) {
            card.state =
                scoreboardSpinText(*now, document_.units().unitFor(Dimension::AngularSpeed));
        }
        cards.append(card);
    }
    const std::optional<Id> champion = standing.verdict ? score_.winner() : std::nullopt;
    const QString headline =
        champion ? tr("%1 wins the match").arg(QString::fromStdString(nameOf(scene, *champion)))
                 : scoreboardHeadline(*frame, scene);
    if (cards == cards_ && headline == headline_) {
        return;
    }
    cards_ = std::move(cards);
    finished_ = standing.verdict.has_value();
    if (std::exchange(headline_, headline) != headline) {
        setAccessibleDescription(headline);
    }
    const auto cardHeight = static_cast<int>(cardHeightInLines * fontMetrics().height());
    setFixedHeight(headlineHeight() + cardRows() * (cardHeight + scoreboardGap));
    update();
}

void Scoreboard::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintHeadline(painter);
    const int rows = cardRows();
    const auto count = static_cast<int>(cards_.size());
    const int columns = std::max((count + rows - 1) / rows, 1);
    const int across = (width() + scoreboardGap) / columns;
    const int down = (height() - headlineHeight()) / rows;
    for (int index = 0; index < count; ++index) {
        const QRect area(index % columns * across, headlineHeight() + index / columns * down,
                         across - scoreboardGap, down - scoreboardGap);
        paintCard(painter, area, cards_[index]);
    }
}

void Scoreboard::paintHeadline(QPainter& painter) const {
    QRectF area(2 * scoreboardGap, 0, 0, headlineHeight());
    area.setRight(buttons_->itemAt(0)->geometry().right() - scoreboardGap);
    painter.setFont(scoreboardFont(font(), 1.15));
    painter.setPen(palette().windowText().color());
    drawScoreboardText(painter, area, roundText());
    area.setLeft(area.left() + painter.fontMetrics().horizontalAdvance(roundText()) +
                 fontMetrics().height());
    if (finished_) {
        painter.setPen(palette().highlight().color());
    } else {
        painter.setFont(font());
    }
    drawScoreboardText(painter, area, headline_);
}

void Scoreboard::paintCard(QPainter& painter, const QRectF& area, const Card& card) const {
    constexpr double stripe = 5;
    const QColor ink = (card.out ? palette().placeholderText() : palette().text()).color();
    QColor color = card.color;
    painter.fillRect(area, palette().base());
    if (card.won) {
        color.setAlphaF(0.25F);
        painter.fillRect(area, color);
    }
    color.setAlphaF(card.out ? 0.35F : 1.0F);
    painter.fillRect(QRectF(area.topLeft(), QSizeF(stripe, area.height())), color);

    QRectF text = area.adjusted(stripe + 6, 3, -8, -3);
    const QString points = QString::number(card.points);
    painter.setPen(palette().text().color());
    painter.setFont(scoreboardFont(font(), 1.8));
    painter.drawText(text, Qt::AlignRight | Qt::AlignVCenter, points);
    text.setWidth(text.width() - painter.fontMetrics().horizontalAdvance(points) - scoreboardGap);
    text.setHeight(text.height() / 2);
    painter.setPen(ink);
    painter.setFont(scoreboardFont(font(), 1));
    drawScoreboardText(painter, text, card.name);
    painter.setFont(font());
    drawScoreboardText(painter, text.translated(0, text.height()), card.state);
}

int Scoreboard::headlineHeight() const {
    return fontMetrics().height() + 16;
}

/// A crowd of tops gets narrower cards, and never more of the view's height.
int Scoreboard::cardRows() const {
    return cards_.size() > mostCardsAbreast ? 2 : 1;
}

} // namespace polhode::ui
