#pragma once

#include <QColor>
#include <QList>
#include <QWidget>

class QHBoxLayout;

namespace polhode::ui {

class Document;
class Score;

/// How the match stands at the time on show: a headline with buttons beside it, over a card for
/// each top. It hides itself in a scene with no match.
class Scoreboard : public QWidget {
    Q_OBJECT

public:
    struct Card {
        QString name;
        QColor color;
        QString state; ///< "8412 rpm, left spin", or how it went out
        int points = 0;
        bool out = false;
        bool won = false;
        bool operator==(const Card&) const = default;
    };

    Scoreboard(Document& document, const Score& score, QWidget* parent = nullptr);

    void addButton(QAction* action, Qt::ToolButtonStyle style);

    QString roundText() const;
    /// The finish once there is one, and the hits until then.
    const QString& headline() const { return headline_; }
    const QList<Card>& cards() const { return cards_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();
    void paintHeadline(QPainter& painter) const;
    void paintCard(QPainter& painter, const QRectF& area, const Card& card) const;
    int headlineHeight() const;
    int cardRows() const;

    Document& document_;
    const Score& score_;
    QHBoxLayout* buttons_;
    QString headline_;
    bool finished_ = false;
    QList<Card> cards_;
};

} // namespace polhode::ui
