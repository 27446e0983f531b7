#pragma once

#include <QList>
#include <QWidget>

class QGridLayout;
class QScrollArea;
class QTimer;

namespace polhode::ui {

class Chart;
class Document;

/// The live charts side by side: the scene's own, or spin, velocity and energy of the selection.
/// Too many for one row take more rows if there is the height, and scroll sideways if not.
class ChartPanel : public QWidget {
    Q_OBJECT

public:
    explicit ChartPanel(Document& document, QWidget* parent = nullptr);

    const QList<Chart*>& charts() const { return charts_; }
    /// Whether the charts show every sample so far.
    bool isUpToDate() const;
    /// Brings them up to date now, however long that takes.
    void catchUp();

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

Q_SIGNALS:
    void exportRequested(const polhode::ui::Chart& chart);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void configure();
    void addChart();
    void removeChart(qsizetype index);
    void arrange();
    void refreshWithin(int milliseconds);
    void refresh();

    Document& document_;
    QList<Chart*> charts_;
    QScrollArea* scroller_;
    QGridLayout* grid_;
    QTimer* pending_;
};

} // namespace polhode::ui
