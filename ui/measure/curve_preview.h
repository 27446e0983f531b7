#pragma once

#include "physics/core/series.h"
#include "physics/core/units.h"

#include <QPolygonF>
#include <QWidget>

namespace polhode::ui {

/// A small picture of a curve, with the ends of both axes.
class CurvePreview : public QWidget {
public:
    explicit CurvePreview(QWidget* parent = nullptr);

    /// `curve` is in order of time, and its values are labelled in `unit`.
    void setCurve(const Series& curve, const Unit& unit);
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QPolygonF outline_; ///< within the unit square
    QString highest_;
    QString lowest_;
    QString first_;
    QString last_;
};

} // namespace polhode::ui
