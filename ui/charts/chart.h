#pragma once

#include "ui/charts/instrument/cursor_plot.h"
#include "ui/charts/instrument/readings.h"
#include "ui/charts/instrument/readout.h"

#include <QString>

#include <optional>
#include <vector>

namespace polhode::ui {

class Document;

/// Some channels of the run, against time or another channel, with the kept runs', with
/// measurements and with a fit.
class Chart : public CursorPlot {
    Q_OBJECT

public:
    explicit Chart(Document& document, QWidget* parent = nullptr);

    /// A curve that it showed before keeps its history; a new one reads it from the recording.
    void configure(const ChartSettings& settings, const std::vector<SharedMeasurement>& measured);
    void forgetHistory();
    /// Starts again on the runs that are kept for comparison.
    void followKept();
    /// Takes in new samples and redraws. Says whether it is up to date, or needs another call.
    bool refresh();
    /// A fitted curve and its glitches, in place of any before.
    void showFit(std::vector<Curve> curves);

    const Document& document() const { return document_; }
    const ChartSettings& settings() const { return settings_; }
    QString title() const;
    const std::vector<Curve>& curves() const { return curves_; }
    /// One for each of `curves`, for each kept run in turn.
    const std::vector<Curve>& keptCurves() const { return kept_; }
    const std::vector<Curve>& measuredCurves() const { return measured_; }
    const std::vector<Curve>& fitCurves() const { return fit_; }
    /// With the curves of those four in that order. It holds until they next change.
    Drawing drawing() const;

    /// Between the cursors if there are two, else what a zoom leaves in sight, else everything.
    ChartRange range() const;
    bool hasRange() const {
        return cursors().size() == 2 || zoom().across || settings_.horizontal != AxisLimits();
    }

    /// Where the time on show is marked, while that lies in the past.
    std::optional<double> cursorX() const;
    /// Where hits are marked, at most one to a pixel.
    std::vector<double> hitMarks() const;
    /// The values under the mouse; else the changes between two cursors, or the values at one.
    QList<ReadoutRow> readout() const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

Q_SIGNALS:
    void curvesChanged();
    void menuRequested(const QPoint& globalPosition);

protected:
    std::optional<double> timeNear(const QPointF& pixel) const override;
    std::optional<double> xOfTime(double time) const override;
    bool zoomsValues() const override { return against_.has_value(); }

    void paintEvent(QPaintEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    std::vector<const Curve*> sampledCurves() const;
    void showReadout();
    std::vector<double> cursorXs() const;
    std::optional<double> hoveredTime() const;
    void ringReadings(QPainter& painter, double time) const;

    Document& document_;
    ChartSettings settings_;
    std::optional<Channel> against_;
    Unit acrossUnit_ = siUnit(Dimension::Time);
    QString acrossLabel_;
    std::vector<Curve> curves_;
    std::vector<Curve> kept_;
    std::vector<Curve> measured_;
    std::vector<Curve> fit_;
};

} // namespace polhode::ui
