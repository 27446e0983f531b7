#pragma once

#include "ui/charts/chart_export.h"
#include "ui/charts/chart_plan.h"

#include <QList>
#include <QPointer>
#include <QWidget>

#include <functional>

class QGridLayout;
class QScrollArea;
class QTimer;

namespace polhode::ui {

class Chart;
class Document;

/// The live charts side by side: the scene's own, or spin, velocity and energy of the selection,
/// then one for each measurement that suits none of those. Too many for one row take more rows if
/// there is the height, and scroll sideways if not.
class ChartPanel : public QWidget {
    Q_OBJECT

public:
    explicit ChartPanel(Document& document, QWidget* parent = nullptr);

    Document& document() const { return document_; }
    const QList<Chart*>& charts() const { return charts_; }
    /// The chart that was last used or given a measurement, or else the first.
    Chart& current() const;
    /// Shows this chart alone, or with null, all again. So does any chart's coming or going.
    void enlarge(Chart* chart);
    const Chart* enlarged() const { return enlarged_; }

    /// Whether the charts show every sample so far.
    bool isUpToDate() const;
    /// Brings them up to date now, however long that takes.
    void catchUp();

    /// Each is one undo step, and makes the charts on show the scene's own.
    void add(const ChartSettings& settings);
    void change(Chart& chart, const QString& label, const std::function<void(ChartSettings&)>& how);
    /// Removing a measurement's own chart removes the measurement.
    void remove(const Chart& chart);
    bool canRemove(const Chart& chart) const;
    /// False for a measurement's own chart.
    bool isOfScene(const Chart& chart) const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

Q_SIGNALS:
    void exportRequested(const polhode::ui::Chart& chart, polhode::ui::ChartExport format);
    void fitRequested(polhode::ui::Chart& chart);
    void overlayRequested();
    void enlargedChanged(bool enlarged);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    /// For each plan, the chart that goes on to show it, or null.
    QList<Chart*> claimCharts(std::vector<ChartPlan>& plans);
    void configure();
    void followMeasurements();
    Chart* makeChart();
    void edit(const QString& label, const std::function<void(std::vector<ChartSettings>&)>& how);
    void arrange();
    void refreshWithin(int milliseconds);
    void refresh();

    Document& document_;
    QList<Chart*> charts_;
    qsizetype sceneCharts_ = 0;
    QPointer<Chart> current_;
    Chart* enlarged_ = nullptr;
    QScrollArea* scroller_;
    QGridLayout* grid_;
    QTimer* pending_;
};

} // namespace polhode::ui
