<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="ja">
<context>
    <name>AnswerCard</name>
    <message>
        <source>Answer</source>
        <translation>答案</translation>
    </message>
    <message>
        <source>Goes on below [↓]</source>
        <translation>続きがあります [↓]</translation>
    </message>
    <message>
        <source>{count} wrote this</source>
        <translation>同じ答案 {count} 人</translation>
    </message>
    <message>
        <source>Other marks are hidden, so that yours is independent.</source>
        <translation>先入観を避けるため、ほかの採点結果は隠しています。</translation>
    </message>
    <message>
        <source>Comment: {text}</source>
        <translation>メモ：{text}</translation>
    </message>
    <message>
        <source>{count} characters</source>
        <translation>{count} 字</translation>
    </message>
    <message>
        <source> (limit {limits})</source>
        <translation>（制限 {limits} 字）</translation>
    </message>
    <message>
        <source>ending −{points} by rule</source>
        <translation>文末の規則で −{points}</translation>
    </message>
    <message>
        <source>Mean, rounded half up: {score}</source>
        <translation>平均（四捨五入）：{score}</translation>
    </message>
    <message>
        <source>Suggested: {score} ({chance} sure)</source>
        <translation>提案：{score}（確信度 {chance}）</translation>
    </message>
</context>
<context>
    <name>AnswerTable</name>
    <message>
        <source>Score</source>
        <translation>得点</translation>
    </message>
    <message>
        <source>Answer</source>
        <translation>答案</translation>
    </message>
    <message>
        <source>Writers</source>
        <translation>人数</translation>
    </message>
    <message>
        <source>Suggested</source>
        <translation>提案</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状態</translation>
    </message>
</context>
<context>
    <name>CandidateTable</name>
    <message>
        <source>Total</source>
        <translation>合計</translation>
    </message>
</context>
<context>
    <name>CandidatesPage</name>
    <message>
        <source>Search by ID</source>
        <translation>受験番号で検索</translation>
    </message>
    <message>
        <source>Double-click a score to see the answer.</source>
        <translation>得点をダブルクリックすると答案を表示します。</translation>
    </message>
    <message>
        <source>Record as absent</source>
        <translation>欠席にする</translation>
    </message>
    <message>
        <source>Record as present</source>
        <translation>欠席を取り消す</translation>
    </message>
    <message>
        <source>Disclosure PDF…</source>
        <translation>開示用 PDF…</translation>
    </message>
    <message>
        <source>Searching…</source>
        <translation>検索しています…</translation>
    </message>
    <message>
        <source>{count} candidates</source>
        <translation>{count} 人</translation>
    </message>
    <message>
        <source>Select one or more candidates first.</source>
        <translation>先に受験者を選んでください。</translation>
    </message>
</context>
<context>
    <name>CheckPage</name>
    <message>
        <source>Checking…</source>
        <translation>点検しています…</translation>
    </message>
    <message>
        <source>You mark a random sample without seeing the model&apos;s marks. If too many differ, that item&apos;s automatic marks return to the queue. Needed before finalising.</source>
        <translation>無作為に選んだ答案を、モデルの採点を見ずに採点します。食い違いが多い項目は、自動採点を取り消して人の採点に戻します。確定の前に必ず行います。</translation>
    </message>
    <message>
        <source>Audit</source>
        <translation>点検する</translation>
    </message>
    <message>
        <source>Audit of automatic marks</source>
        <translation>自動採点の抜き取り点検</translation>
    </message>
    <message>
        <source>Another grader marks again what people have marked, without seeing the first mark. Where the two differ, a decision is needed.</source>
        <translation>人が採点した答案を、別の採点者が最初の得点を見ずに採点します。得点が食い違った答案は裁定が必要です。</translation>
    </message>
    <message>
        <source>Mark again</source>
        <translation>再採点する</translation>
    </message>
    <message>
        <source>Decide disagreements</source>
        <translation>不一致を裁定する</translation>
    </message>
    <message>
        <source>Settle held marks</source>
        <translation>保留を採点する</translation>
    </message>
    <message>
        <source>See them in a list ›</source>
        <translation>一覧で見る ›</translation>
    </message>
    <message>
        <source>Second marking and holds</source>
        <translation>再採点と保留</translation>
    </message>
    <message>
        <source>A packet is a file for a grader at another PC, with no names or IDs. Merging adds their marks and overwrites none.</source>
        <translation>別の PC の採点者には、氏名や受験番号を含まない分担ファイルを渡します。取り込んでも、すでにある採点は上書きされません。</translation>
    </message>
    <message>
        <source>Make packets…</source>
        <translation>分担ファイルを作る…</translation>
    </message>
    <message>
        <source>Merge returned packets…</source>
        <translation>分担ファイルを取り込む…</translation>
    </message>
    <message>
        <source>Sharing the work</source>
        <translation>採点の分担</translation>
    </message>
    <message>
        <source>Near-identical answers that have different scores, side by side.</source>
        <translation>ほとんど同じ内容なのに得点が違う答案を、並べて表示します。</translation>
    </message>
    <message>
        <source>Look for them</source>
        <translation>調べる</translation>
    </message>
    <message>
        <source>Consistency</source>
        <translation>採点のぶれ</translation>
    </message>
    <message>
        <source>Looking for near-identical answers…</source>
        <translation>よく似た答案を探しています…</translation>
    </message>
    <message>
        <source>{item}: {count} answers ›</source>
        <translation>{item}：{count} 件 ›</translation>
    </message>
    <message>
        <source>None found.</source>
        <translation>見つかりませんでした。</translation>
    </message>
    <message>
        <source>Pass line</source>
        <translation>合格ライン</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>適用</translation>
    </message>
    <message>
        <source>Every mark of the candidates whose total is this near the line is marked again, blind. Once a line is set, this is needed before finalising.</source>
        <translation>合計がこの範囲に入る受験者の答案を、得点を隠してすべて採点し直します。合格ラインを設定した場合は、確定の前に必ず行います。</translation>
    </message>
    <message>
        <source>{count} near the line</source>
        <translation>該当する受験者 {count} 人</translation>
    </message>
    <message>
        <source>Recheck</source>
        <translation>採点し直す</translation>
    </message>
    <message>
        <source>Near the pass line</source>
        <translation>合格ライン付近の点検</translation>
    </message>
</context>
<context>
    <name>Commands</name>
    <message>
        <source>Saving…</source>
        <translation>保存しています…</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>書き出し</translation>
    </message>
    <message>
        <source>Saved: {path}</source>
        <translation>保存しました：{path}</translation>
    </message>
    <message>
        <source>final</source>
        <translation>確定</translation>
    </message>
    <message>
        <source>draft</source>
        <translation>暫定</translation>
    </message>
    <message>
        <source>Exporting…</source>
        <translation>書き出しています…</translation>
    </message>
    <message>
        <source>Reopen the final results for changes? The history will record it.</source>
        <translation>確定を解除して、変更できるようにしますか？ 解除したことは履歴に残ります。</translation>
    </message>
    <message>
        <source>Reopen</source>
        <translation>確定を解除</translation>
    </message>
    <message>
        <source>training</source>
        <translation>学習用</translation>
    </message>
    <message>
        <source>It holds {count} marked answers. Give it to your admin, with {rubric}.</source>
        <translation>採点済みの答案 {count} 件が入っています。{rubric} と一緒に管理者へ渡してください。</translation>
    </message>
    <message>
        <source>Where to save the PDFs</source>
        <translation>PDF の保存先</translation>
    </message>
    <message>
        <source>disclosure</source>
        <translation>成績開示</translation>
    </message>
    <message>
        <source>Writing PDFs…</source>
        <translation>PDF を作成しています…</translation>
    </message>
    <message>
        <source>Under the new rubric, {count} more marks need a person.</source>
        <translation>採点基準の変更により、人の採点が必要な答案が {count} 件増えました。</translation>
    </message>
    <message>
        <source>Grading…</source>
        <translation>自動採点しています…</translation>
    </message>
    <message>
        <source>Add candidates</source>
        <translation>受験者の追加</translation>
    </message>
    <message>
        <source>Candidates added: {count}</source>
        <translation>受験者を {count} 人追加しました。</translation>
    </message>
    <message>
        <source>Packets</source>
        <translation>分担ファイル</translation>
    </message>
    <message>
        <source>packet</source>
        <translation>分担</translation>
    </message>
    <message>
        <source>Make packets</source>
        <translation>分担ファイルの作成</translation>
    </message>
    <message>
        <source>Give each grader one file. They open it in Marutsuke, mark, and return it.</source>
        <translation>採点者に 1 つずつ渡してください。Marutsuke で開いて採点し、同じファイルを返してもらいます。</translation>
    </message>
    <message>
        <source>Opening…</source>
        <translation>開いています…</translation>
    </message>
    <message>
        <source>Merge the marks of {name} into this exam?</source>
        <translation>{name} の採点を、この試験に取り込みますか？</translation>
    </message>
    <message>
        <source>Merge</source>
        <translation>取り込む</translation>
    </message>
    <message>
        <source>{name}
Marks added: {0}. Already merged: {1}. In conflict: {2}. Not marked: {3}.</source>
        <translation>{name}
追加 {0} 件、取り込み済み {1} 件、不一致 {2} 件、未採点 {3} 件</translation>
    </message>
    <message>
        <source>Merge packets</source>
        <translation>分担ファイルの取り込み</translation>
    </message>
</context>
<context>
    <name>Crash</name>
    <message>
        <source>Something went wrong in Marutsuke. Every mark given so far is saved. The details hold no answers, so you can pass them on.</source>
        <translation>Marutsuke で予期しないエラーが起きました。ここまでの採点は保存されています。詳細には答案が含まれないので、そのまま管理者に伝えられます。</translation>
    </message>
</context>
<context>
    <name>CriterionCard</name>
    <message>
        <source>deducts up to {points}</source>
        <translation>減点（最大 {points} 点）</translation>
    </message>
    <message>
        <source>out of {points}</source>
        <translation>{points} 点満点</translation>
    </message>
    <message>
        <source>counts only with item {name}</source>
        <translation>項目 {name} に得点がある場合のみ有効</translation>
    </message>
</context>
<context>
    <name>DisclosurePage</name>
    <message>
        <source>Final</source>
        <translation>確定</translation>
    </message>
    <message>
        <source>Draft: not yet final</source>
        <translation>暫定（未確定）</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>合計</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状態</translation>
    </message>
    <message>
        <source>Record of marks</source>
        <translation>採点結果</translation>
    </message>
    <message>
        <source>Answer ({count} characters)</source>
        <translation>答案（{count} 字）</translation>
    </message>
    <message>
        <source>Item</source>
        <translation>項目</translation>
    </message>
    <message>
        <source>Criterion</source>
        <translation>採点基準</translation>
    </message>
    <message>
        <source>Score</source>
        <translation>得点</translation>
    </message>
    <message>
        <source>Marked</source>
        <translation>採点方法</translation>
    </message>
    <message>
        <source>{question} (score: {score})</source>
        <translation>{question}（得点：{score}）</translation>
    </message>
</context>
<context>
    <name>DoneCard</name>
    <message>
        <source>Export the training sheet…</source>
        <translation>学習用データを書き出す…</translation>
    </message>
    <message>
        <source>{round}: nothing left in {item}</source>
        <translation>{item} の「{round}」は残っていません</translation>
    </message>
    <message>
        <source>The sample is marked. Your admin can train a model on it.</source>
        <translation>サンプルの採点が終わりました。管理者に渡すと、モデルを学習できます。</translation>
    </message>
    <message>
        <source>Next: {round}, {item}</source>
        <translation>次へ：{item} の{round}</translation>
    </message>
    <message>
        <source>All marked. Close this packet and return the file to its sender.</source>
        <translation>すべて採点しました。分担ファイルを閉じて、配布元に返してください。</translation>
    </message>
    <message>
        <source>Close the packet</source>
        <translation>分担ファイルを閉じる</translation>
    </message>
    <message>
        <source>Every mark is settled, and no check is due.</source>
        <translation>すべての採点と、必要な点検が終わりました。</translation>
    </message>
    <message>
        <source>Go to the results</source>
        <translation>結果を見る</translation>
    </message>
</context>
<context>
    <name>Files</name>
    <message>
        <source>Show the folder</source>
        <translation>フォルダーを開く</translation>
    </message>
</context>
<context>
    <name>ItemForm</name>
    <message>
        <source>every whole number; or such as 0, 1.5, 3</source>
        <translation>空欄なら 1 点刻み（例：0, 1.5, 3）</translation>
    </message>
    <message>
        <source>Criterion: what earns the points?</source>
        <translation>採点基準：何が書けていれば得点になりますか？</translation>
    </message>
    <message>
        <source>Deduction</source>
        <translation>減点項目</translation>
    </message>
    <message>
        <source>People always mark it</source>
        <translation>必ず人が採点する</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>削除</translation>
    </message>
    <message>
        <source>Item</source>
        <translation>項目</translation>
    </message>
    <message>
        <source>Points</source>
        <translation>配点</translation>
    </message>
    <message>
        <source>Scores</source>
        <translation>付けられる得点</translation>
    </message>
    <message>
        <source>Counts only with</source>
        <translation>前提となる項目</translation>
    </message>
    <message>
        <source>no condition</source>
        <translation>なし</translation>
    </message>
</context>
<context>
    <name>Keypad</name>
    <message>
        <source>Type a score, then Enter</source>
        <translation>得点を入力して Enter</translation>
    </message>
</context>
<context>
    <name>Library</name>
    <message>
        <source>Opening…</source>
        <translation>開いています…</translation>
    </message>
</context>
<context>
    <name>ListPage</name>
    <message>
        <source>Search the answers</source>
        <translation>答案を検索</translation>
    </message>
    <message>
        <source>Hold</source>
        <translation>保留</translation>
    </message>
    <message>
        <source>Any score</source>
        <translation>すべての得点</translation>
    </message>
    <message>
        <source>Select with Shift or Ctrl, then press a score.</source>
        <translation>Shift や Ctrl で複数選び、得点のキーを押します。</translation>
    </message>
    <message>
        <source>Searching…</source>
        <translation>検索しています…</translation>
    </message>
    <message>
        <source>{count} answers</source>
        <translation>{count} 件</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>適用</translation>
    </message>
    <message>
        <source>Saving…</source>
        <translation>保存しています…</translation>
    </message>
    <message>
        <source>Give {score} to all {count} selected answers?</source>
        <translation>選んだ {count} 件すべてを {score} にしますか？</translation>
    </message>
    <message>
        <source>Saved {score} for {count}.</source>
        <translation>{count} 件を {score} で保存しました。</translation>
    </message>
    <message>
        <source>Blanks and 0s by rule stay as they are.</source>
        <translation>無解答と、規則で 0 点の答案は変わりません。</translation>
    </message>
    <message>
        <source>Hold all {count} selected answers?</source>
        <translation>選んだ {count} 件すべてを保留にしますか？</translation>
    </message>
</context>
<context>
    <name>MainWindow</name>
    <message>
        <source>‹ Start page</source>
        <translation>‹ スタート画面</translation>
    </message>
    <message>
        <source>Open an answer sheet</source>
        <translation>答案ファイルを開く</translation>
    </message>
    <message>
        <source>Exam files and packets</source>
        <translation>採点ファイル・分担ファイル</translation>
    </message>
    <message>
        <source>All files</source>
        <translation>すべてのファイル</translation>
    </message>
    <message>
        <source>Open an exam file or a packet</source>
        <translation>採点ファイル・分担ファイルを開く</translation>
    </message>
    <message>
        <source>sample</source>
        <translation>サンプル</translation>
    </message>
    <message>
        <source>Opening…</source>
        <translation>開いています…</translation>
    </message>
    <message>
        <source>Open an answer sheet…</source>
        <translation>答案ファイルを開く…</translation>
    </message>
    <message>
        <source>Open an exam file or a packet…</source>
        <translation>採点ファイル・分担ファイルを開く…</translation>
    </message>
    <message>
        <source>Back to the start page</source>
        <translation>スタート画面に戻る</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>終了</translation>
    </message>
</context>
<context>
    <name>MarkPage</name>
    <message>
        <source>Take the suggestion</source>
        <translation>提案どおり</translation>
    </message>
    <message>
        <source>Hold</source>
        <translation>保留</translation>
    </message>
    <message>
        <source>Comment</source>
        <translation>メモ</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>元に戻す</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>やり直す</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>前へ</translation>
    </message>
    <message>
        <source>Skip</source>
        <translation>次へ</translation>
    </message>
    <message>
        <source>Press a score&apos;s number to give it and move on. Every mark is saved at once.</source>
        <translation>得点の数字キーを押すと、保存して次の答案に進みます。</translation>
    </message>
    <message>
        <source>Saved {score}.</source>
        <translation>{score} で保存しました。</translation>
    </message>
    <message>
        <source>The audit is still undecided, so its sample has grown.</source>
        <translation>まだ判定がつかないため、点検する答案を増やしました。</translation>
    </message>
    <message>
        <source>But a near-identical answer has {score}: “{text}”. Z undoes yours.</source>
        <translation>ただし、ほぼ同じ答案「{text}」は {score} です。Z で元に戻せます。</translation>
    </message>
    <message>
        <source>Held. It comes back before the results can be finalised.</source>
        <translation>保留にしました。確定の前に、もう一度表示します。</translation>
    </message>
    <message>
        <source>Comment on this answer</source>
        <translation>この答案へのメモ</translation>
    </message>
</context>
<context>
    <name>Menus</name>
    <message>
        <source>&amp;File</source>
        <translation>ファイル(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Exam</source>
        <translation>試験(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>表示(&amp;V)</translation>
    </message>
    <message>
        <source>As the system</source>
        <translation>システムに合わせる</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>ライト</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>ダーク</translation>
    </message>
    <message>
        <source>Colours</source>
        <translation>配色</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>ヘルプ(&amp;H)</translation>
    </message>
    <message>
        <source>About Marutsuke</source>
        <translation>Marutsuke について</translation>
    </message>
    <message>
        <source>Marutsuke {version}
Works offline: no answer leaves this computer.</source>
        <translation>Marutsuke {version}
オフラインで動作します。答案がこの PC の外に出ることはありません。</translation>
    </message>
</context>
<context>
    <name>ModelDialog</name>
    <message>
        <source>Grade with a model</source>
        <translation>モデルで自動採点</translation>
    </message>
    <message>
        <source>Only what no person has marked is graded. People&apos;s marks stay as they are.</source>
        <translation>人がまだ採点していない答案だけを採点します。人の採点は変わりません。</translation>
    </message>
    <message>
        <source>Grade</source>
        <translation>自動採点する</translation>
    </message>
    <message>
        <source>Choose a model first.</source>
        <translation>先にモデルを選んでください。</translation>
    </message>
</context>
<context>
    <name>ModelList</name>
    <message>
        <source>Choose a model folder…</source>
        <translation>モデルのフォルダーを選ぶ…</translation>
    </message>
    <message>
        <source>No model yet: mark by hand</source>
        <translation>モデルを使わず、手で採点する</translation>
    </message>
    <message>
        <source>About 200 answers marked by hand are enough to have a model trained.</source>
        <translation>200 件ほど採点すると、その結果からモデルを作れます。</translation>
    </message>
    <message>
        <source>Report</source>
        <translation>検証レポート</translation>
    </message>
    <message>
        <source>Choose a model folder</source>
        <translation>モデルのフォルダーを選ぶ</translation>
    </message>
</context>
<context>
    <name>PacketDialog</name>
    <message>
        <source>Make packets</source>
        <translation>分担ファイルの作成</translation>
    </message>
    <message>
        <source>Open marks, for a first marking</source>
        <translation>未採点の答案を配る</translation>
    </message>
    <message>
        <source>Marked answers, for a blind second marking</source>
        <translation>採点済みの答案を、得点を隠して配る（再採点）</translation>
    </message>
    <message>
        <source>Graders to share them among</source>
        <translation>分担する人数</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>保存…</translation>
    </message>
</context>
<context>
    <name>QPlatformTheme</name>
    <message>
        <source>Cancel</source>
        <translation>キャンセル</translation>
    </message>
</context>
<context>
    <name>QuestionForm</name>
    <message>
        <source>The question, as it was set (optional)</source>
        <translation>問題文（省略できます）</translation>
    </message>
    <message>
        <source>Model answer (optional)</source>
        <translation>模範解答（省略できます）</translation>
    </message>
    <message>
        <source>Question</source>
        <translation>設問</translation>
    </message>
    <message>
        <source>Items: each is marked on its own</source>
        <translation>採点項目（項目ごとに得点を付けます）</translation>
    </message>
    <message>
        <source>+ Add an item</source>
        <translation>＋ 項目を追加</translation>
    </message>
    <message>
        <source>Length and ending</source>
        <translation>字数と文末</translation>
    </message>
    <message>
        <source>none</source>
        <translation>なし</translation>
    </message>
    <message>
        <source>Punctuation counts</source>
        <translation>句読点も字数に数える</translation>
    </message>
    <message>
        <source>Outside the limits, the answer gets 0</source>
        <translation>字数が範囲外なら 0 点にする</translation>
    </message>
    <message>
        <source>any; or such as から、ため、ので</source>
        <translation>指定なし（例：から、ため、ので）</translation>
    </message>
    <message>
        <source>Fewest characters</source>
        <translation>字数の下限</translation>
    </message>
    <message>
        <source>Most characters</source>
        <translation>字数の上限</translation>
    </message>
    <message>
        <source>or else, deduct</source>
        <translation>0 点にしない場合の減点</translation>
    </message>
    <message>
        <source>Must end in</source>
        <translation>文末の形</translation>
    </message>
    <message>
        <source>if not, deduct</source>
        <translation>違う場合の減点</translation>
    </message>
</context>
<context>
    <name>ResultsPage</name>
    <message>
        <source>Totals</source>
        <translation>合計点の分布</translation>
    </message>
    <message>
        <source>No score is settled yet</source>
        <translation>得点の決まった答案はまだありません</translation>
    </message>
    <message>
        <source>mean {mean}, SD {deviation}, {count} settled</source>
        <translation>平均 {mean}・標準偏差 {deviation}・{count} 人</translation>
    </message>
    <message>
        <source>{round}: {count} left ›</source>
        <translation>{round}：残り {count} 件 ›</translation>
    </message>
    <message>
        <source>Identical answers count as one.</source>
        <translation>同じ答案は、まとめて 1 件と数えます。</translation>
    </message>
    <message>
        <source>The results are final</source>
        <translation>結果は確定しています</translation>
    </message>
    <message>
        <source>Reopen…</source>
        <translation>確定を解除…</translation>
    </message>
    <message>
        <source>Export the results…</source>
        <translation>結果を書き出す…</translation>
    </message>
    <message>
        <source>Still to do</source>
        <translation>確定までに残っている作業</translation>
    </message>
    <message>
        <source>Ready to finalise</source>
        <translation>確定できます</translation>
    </message>
    <message>
        <source>Finalise and export…</source>
        <translation>確定して書き出す…</translation>
    </message>
    <message>
        <source>Export a draft…</source>
        <translation>暫定の結果を書き出す…</translation>
    </message>
    <message>
        <source>Disclosure PDFs…</source>
        <translation>開示用 PDF（全員）…</translation>
    </message>
    <message>
        <source>Training sheet…</source>
        <translation>学習用データ…</translation>
    </message>
</context>
<context>
    <name>RoundBar</name>
    <message>
        <source>{item} ({count} left)</source>
        <translation>{item}（残り {count}）</translation>
    </message>
    <message>
        <source>all items: {time}</source>
        <translation>全項目で{time}</translation>
    </message>
</context>
<context>
    <name>RubricDialog</name>
    <message>
        <source>Rubric</source>
        <translation>採点基準</translation>
    </message>
    <message>
        <source>+ Add a question</source>
        <translation>＋ 設問を追加</translation>
    </message>
    <message>
        <source>Remove this question</source>
        <translation>この設問を削除</translation>
    </message>
    <message>
        <source>Load from a file…</source>
        <translation>ファイルから読み込む…</translation>
    </message>
    <message>
        <source>Changing points recomputes the totals. No mark is erased.</source>
        <translation>配点を変えると合計を計算し直します。採点は消えません。</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>キャンセル</translation>
    </message>
    <message>
        <source>Use this rubric</source>
        <translation>この採点基準を使う</translation>
    </message>
    <message>
        <source>Discard the changes to the rubric?</source>
        <translation>採点基準の変更を捨てて閉じますか？</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>変更を捨てる</translation>
    </message>
</context>
<context>
    <name>SetupPage</name>
    <message>
        <source>Write the rubric…</source>
        <translation>採点基準を書く…</translation>
    </message>
    <message>
        <source>1  Check the columns</source>
        <translation>1&#x3000;読み込む列を確かめる</translation>
    </message>
    <message>
        <source>Marking of this sheet has already begun, in {name}.</source>
        <translation>このファイルの採点は、すでに {name} で始まっています。</translation>
    </message>
    <message>
        <source>Go on with it</source>
        <translation>続きを開く</translation>
    </message>
    <message>
        <source>Your name</source>
        <translation>採点者名</translation>
    </message>
    <message>
        <source>Change…</source>
        <translation>変更…</translation>
    </message>
    <message>
        <source>2  Choose how to mark</source>
        <translation>2&#x3000;採点のしかたを選ぶ</translation>
    </message>
    <message>
        <source>‹ Start page</source>
        <translation>‹ スタート画面</translation>
    </message>
    <message>
        <source>Answers to {question}</source>
        <translation>{question} の答案</translation>
    </message>
    <message>
        <source>Start marking</source>
        <translation>採点を始める</translation>
    </message>
    <message>
        <source>Grade and review</source>
        <translation>自動採点を始める</translation>
    </message>
    <message>
        <source>Marks are saved in {path}</source>
        <translation>採点の保存先：{path}</translation>
    </message>
    <message>
        <source>Exam file</source>
        <translation>採点ファイル</translation>
    </message>
    <message>
        <source>Where to save the marks</source>
        <translation>採点の保存先</translation>
    </message>
    <message>
        <source>Grading…</source>
        <translation>自動採点しています…</translation>
    </message>
    <message>
        <source>Grouping the answers…</source>
        <translation>似た答案をまとめています…</translation>
    </message>
</context>
<context>
    <name>SheetDialog</name>
    <message>
        <source>Add candidates</source>
        <translation>受験者の追加</translation>
    </message>
    <message>
        <source>New IDs are added. Candidates who are already in the exam do not change.</source>
        <translation>新しい受験番号だけを追加します。取り込み済みの受験者は変わりません。</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>追加する</translation>
    </message>
</context>
<context>
    <name>SheetPicker</name>
    <message>
        <source>Candidate ID</source>
        <translation>受験番号</translation>
    </message>
    <message>
        <source>Choose a column</source>
        <translation>列を選んでください</translation>
    </message>
    <message>
        <source>Choose a different column for the ID and for each answer.</source>
        <translation>受験番号とそれぞれの答案に、別々の列を選んでください。</translation>
    </message>
    <message>
        <source>{count} rows</source>
        <translation>{count} 行</translation>
    </message>
</context>
<context>
    <name>Sheets</name>
    <message>
        <source>Excel or CSV</source>
        <translation>Excel・CSV</translation>
    </message>
    <message>
        <source>Reading the sheet…</source>
        <translation>ファイルを読み込んでいます…</translation>
    </message>
    <message>
        <source>Rows read: {read}. Rows not read: {skipped}.</source>
        <translation>{read} 行を読み込みました。次の {skipped} 行は読み込んでいません。</translation>
    </message>
    <message>
        <source>Go on without them</source>
        <translation>これらの行を除いて続ける</translation>
    </message>
</context>
<context>
    <name>SidePanel</name>
    <message>
        <source>Model answer</source>
        <translation>模範解答</translation>
    </message>
    <message>
        <source>Question</source>
        <translation>設問</translation>
    </message>
    <message>
        <source>Like answers that people have marked</source>
        <translation>採点済みの似た答案</translation>
    </message>
    <message>
        <source>None yet. They appear here as you mark.</source>
        <translation>まだありません。採点が進むと、ここに表示されます。</translation>
    </message>
</context>
<context>
    <name>StartPage</name>
    <message>
        <source>Mark written answers quickly. No answer leaves this computer.</source>
        <translation>記述式答案の丸付けを、速く、確実に。答案はこの PC の外に出ません。</translation>
    </message>
    <message>
        <source>Self-compassion (SCS) estimates ›</source>
        <translation>セルフ・コンパッション（SCS）の推定 ›</translation>
    </message>
    <message>
        <source>Start marking</source>
        <translation>採点を始める</translation>
    </message>
    <message>
        <source>Drop an Excel or CSV file of answers here</source>
        <translation>答案の入った Excel・CSV ファイルをここにドロップ</translation>
    </message>
    <message>
        <source>Open an answer sheet…</source>
        <translation>答案ファイルを開く…</translation>
    </message>
    <message>
        <source>Practise on a sample exam</source>
        <translation>サンプルで練習する</translation>
    </message>
    <message>
        <source>The exams that you open will be listed here.</source>
        <translation>最近開いた試験がここに並びます。</translation>
    </message>
    <message>
        <source>Open an exam file or a packet…</source>
        <translation>採点ファイル・分担ファイルを開く…</translation>
    </message>
    <message>
        <source>Go on marking</source>
        <translation>続きを採点する</translation>
    </message>
    <message>
        <source>1  Open</source>
        <translation>1&#x3000;開く</translation>
    </message>
    <message>
        <source>A row for each candidate, with an ID and the answer.</source>
        <translation>1 行に 1 人、受験番号と答案の入った表を開きます。</translation>
    </message>
    <message>
        <source>2  Mark</source>
        <translation>2&#x3000;採点する</translation>
    </message>
    <message>
        <source>One key for each score. Every mark is saved at once.</source>
        <translation>数字キー 1 つで採点。そのつど保存されます。</translation>
    </message>
    <message>
        <source>3  Check</source>
        <translation>3&#x3000;点検する</translation>
    </message>
    <message>
        <source>Audit automatic marks and settle disagreements.</source>
        <translation>自動採点を抜き取りで確かめ、食い違いを裁定します。</translation>
    </message>
    <message>
        <source>4  Hand in</source>
        <translation>4&#x3000;提出する</translation>
    </message>
    <message>
        <source>Finalise, and export to Excel or PDF.</source>
        <translation>結果を確定し、Excel や PDF に書き出します。</translation>
    </message>
</context>
<context>
    <name>Time</name>
    <message>
        <source>under a minute left</source>
        <translation>あと 1 分未満</translation>
    </message>
    <message>
        <source>about {count} min left</source>
        <translation>あと約 {count} 分</translation>
    </message>
    <message>
        <source>about {count} hours left</source>
        <translation>あと約 {count} 時間</translation>
    </message>
</context>
<context>
    <name>Workspace</name>
    <message>
        <source>Opening…</source>
        <translation>開いています…</translation>
    </message>
    <message>
        <source>Mark</source>
        <translation>採点</translation>
    </message>
    <message>
        <source>List</source>
        <translation>一覧</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>点検</translation>
    </message>
    <message>
        <source>Candidates</source>
        <translation>受験者</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>結果</translation>
    </message>
    <message>
        <source>The model settled {share} of the marks. For the rest, press a score&apos;s number.</source>
        <translation>全体の {share} はモデルが採点しました。残りの答案は、得点の数字キーを押して採点します。</translation>
    </message>
    <message>
        <source>Back to the start page</source>
        <translation>スタート画面に戻る</translation>
    </message>
    <message>
        <source>Rubric…</source>
        <translation>採点基準…</translation>
    </message>
    <message>
        <source>Model…</source>
        <translation>モデル…</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>元に戻す</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>やり直す</translation>
    </message>
    <message>
        <source>Change the grader…</source>
        <translation>採点者を交代…</translation>
    </message>
    <message>
        <source>Edit the rubric…</source>
        <translation>採点基準を編集…</translation>
    </message>
    <message>
        <source>Grade with a model…</source>
        <translation>モデルで自動採点…</translation>
    </message>
    <message>
        <source>Add candidates from a sheet…</source>
        <translation>受験者を追加…</translation>
    </message>
    <message>
        <source>Export the training sheet…</source>
        <translation>学習用データを書き出す…</translation>
    </message>
    <message>
        <source>Export the results…</source>
        <translation>結果を書き出す…</translation>
    </message>
    <message>
        <source>Grader: {name}</source>
        <translation>採点者：{name}</translation>
    </message>
    <message>
        <source>Final</source>
        <translation>確定</translation>
    </message>
    <message>
        <source>Packet</source>
        <translation>分担ファイル</translation>
    </message>
    <message>
        <source>Who is marking? The name is recorded with each mark.</source>
        <translation>採点する人の名前を入力してください。採点ごとに記録されます。</translation>
    </message>
    <message>
        <source>Undone: {action}</source>
        <translation>「{action}」を元に戻しました。</translation>
    </message>
    <message>
        <source>Nothing of yours to undo.</source>
        <translation>元に戻せる自分の操作はありません。</translation>
    </message>
    <message>
        <source>Redone: {action}</source>
        <translation>「{action}」をやり直しました。</translation>
    </message>
    <message>
        <source>Nothing to redo.</source>
        <translation>やり直せる操作はありません。</translation>
    </message>
    <message>
        <source>Saving…</source>
        <translation>保存しています…</translation>
    </message>
</context>
<context>
    <name>_NeighbourCard</name>
    <message>
        <source>{share} alike</source>
        <translation>類似度 {share}</translation>
    </message>
</context>
<context>
    <name>_Question</name>
    <message>
        <source>Cancel</source>
        <translation>キャンセル</translation>
    </message>
</context>
<context>
    <name>_TaskDialog</name>
    <message>
        <source>Cancel</source>
        <translation>キャンセル</translation>
    </message>
</context>
</TS>
