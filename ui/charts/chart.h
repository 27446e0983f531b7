#pragma once

#include "ui/charts/annotations.h"
#include "ui/charts/plot.h"

#include <QString>

#include <iosfwd>
#include <optional>
#include <vector>

class QAction;

namespace polhode::ui {

class Document;

/// Some channels of the run against time, with their values under the mouse.
class Chart : public Plot {
    Q_OBJECT

public:
    explicit Chart(Document& document, QWidget* parent = nullptr);

    /// A channel that it showed before keeps its history; a new one reads it from the recording.
    void configure(const ChartSettings& settings);
    void forgetHistory();
    /// Starts again on the run that is kept for comparison, if there is one.
    void followKept();
    /// Takes in new samples and redraws. Says whether it is up to date, or needs another call.
    bool refresh();

    const QString& title() const { return title_; }
    const std::vector<Curve>& curves() const { return curves_; }
    /// Drawn after `curves`, one for each; empty unless a run is kept.
    const std::vector<Curve>& keptCurves() const { return kept_; }
    /// Where the time on show is marked, while that lies in the past.
    std::optional<double> cursorX() const;
    /// Where hits are marked, at most one to a pixel.
    std::vector<double> hitMarks() const;
    /// Empty unless the mouse is over the plot.
    QList<ReadoutRow> readout() const;

    /// In the right-click menu; the window's menu shows it too.
    QAction* exportAction() const { return exportAction_; }
    QAction* removeAction() const { return removeAction_; }
    /// Every recorded sample in SI units, as `polhode-cli run` writes them.
    void writeCsv(std::ostream& out) const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void redraw();
    const Frame* hoveredSample() const;

    Document& document_;
    QString title_;
    std::vector<Curve> curves_;
    std::vector<Curve> kept_;
    QAction* exportAction_;
    QAction* removeAction_;
    std::optional<QPointF> mouse_;
};

} // namespace polhode::ui
