#pragma once

#include "physics/analysis/tournament.h"

#include <QWidget>

#include <vector>

namespace polhode::ui {

/// A bar for each top's win rate, split by the kind of finish, with its 95% interval.
class WinChart : public QWidget {
    Q_OBJECT

public:
    explicit WinChart(QWidget* parent = nullptr);

    void display(const Scene& scene, const TournamentSummary& summary);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Bar {
        QString name;
        QColor color;
        TopRecord record;
    };

    void paintLegend(QPainter& painter, const QRectF& area) const;
    void paintAxis(QPainter& painter, const QRectF& plot) const;
    void paintBar(QPainter& painter, const QRectF& lane, const Bar& bar) const;

    std::vector<Bar> bars_;
};

} // namespace polhode::ui
