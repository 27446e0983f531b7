#pragma once

#include <QList>
#include <QWidget>

class QTimer;

namespace polhode::ui {

class Chart;
class Document;

/// The live charts side by side: the scene's own, or spin, velocity and energy of the selection.
class ChartPanel : public QWidget {
    Q_OBJECT

public:
    explicit ChartPanel(Document& document, QWidget* parent = nullptr);

    const QList<Chart*>& charts() const { return charts_; }
    /// Whether the charts show every sample so far.
    bool isUpToDate() const;
    /// Brings them up to date now, however long that takes.
    void catchUp();

Q_SIGNALS:
    void exportRequested(const polhode::ui::Chart& chart);

private:
    void configure();
    void refreshWithin(int milliseconds);
    void refresh();

    Document& document_;
    QList<Chart*> charts_;
    QTimer* pending_;
};

} // namespace polhode::ui
