#pragma once

#include "ui/kit/plot/scale.h"

#include <QWidget>

#include <optional>

namespace polhode::ui {

class Document;
class Run;

/// How far the run has come and the time on show: a ruler to click or drag along, and figures.
class Timeline : public QWidget {
    Q_OBJECT

public:
    explicit Timeline(Document& document, QWidget* parent = nullptr);

    /// "12.40 s", with more decimals in slow motion.
    QString timeText() const;
    /// Says what was thinned to keep the history within its memory; empty if nothing was.
    QString thinningText() const;

    /// Where a time lies on the ruler.
    double xOf(double time) const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// What a drag must keep, or give back if it is cancelled.
    struct Drag {
        QRectF ruler;
        double from = 0;
        std::optional<double> heldAt; ///< the pixel of a press on a hit, until the mouse leaves it
    };

    QFont clockFont() const;
    QRectF inner() const;
    double clockWidth() const;
    QString note() const;
    QRectF ruler() const;
    Scale scale() const;
    void paintRuler(QPainter& painter) const;
    void paintHits(QPainter& painter, double top) const;
    std::optional<double> hitNear(double x) const;
    void seekTo(double x);
    void endDrag();
    void updateToolTip();

    Run& run_;
    std::optional<Drag> drag_;
};

} // namespace polhode::ui
