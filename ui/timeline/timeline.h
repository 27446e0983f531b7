#pragma once

#include <QWidget>

namespace polhode::ui {

class Document;
class Run;

/// How far the run has come: a ruler that fills, and the time in figures.
class Timeline : public QWidget {
    Q_OBJECT

public:
    explicit Timeline(Document& document, QWidget* parent = nullptr);

    /// "12.40 s", with more decimals in slow motion.
    QString timeText() const;
    /// Says what was thinned to keep the history within its memory; empty if nothing was.
    QString thinningText() const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void paintRuler(QPainter& painter, const QRectF& area) const;

    const Run& run_;
};

} // namespace polhode::ui
