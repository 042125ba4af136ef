//! Runs store operations in IndexedDB, one transaction at a time.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use clew_app::store::{Operation, Output, StoreError, Table, Transaction};
use clew_app::{Completion, RequestId};
use gloo_events::EventListener;
use js_sys::{Array, Promise, Uint8Array};
use strum::VariantArray;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    BroadcastChannel, IdbDatabase, IdbObjectStore, IdbRequest, IdbTransaction, IdbTransactionMode,
};

use super::CompletionSink;
use crate::dom::get_property;

/// The name of the database, and of the channel on which tabs announce their writes.
const NAME: &str = "clew";
const SCHEMA_VERSION: u32 = 1;

type Result<T> = std::result::Result<T, StoreError>;

pub struct Database {
    /// The operations that have not completed. The first has been taken out while it runs.
    queue: RefCell<VecDeque<(RequestId, Option<Operation>)>>,
    connection: RefCell<Option<IdbDatabase>>,
    channel: Option<BroadcastChannel>,
    on_complete: CompletionSink,
}

impl Database {
    /// `on_complete` receives each operation's result, and `on_change` is called when another tab has written.
    pub fn new(on_complete: CompletionSink, on_change: Box<dyn Fn()>) -> Rc<Self> {
        let channel = BroadcastChannel::new(NAME).ok();
        if let Some(channel) = &channel {
            EventListener::new(channel, "message", move |_| on_change()).forget();
        }
        Rc::new(Self { queue: RefCell::default(), connection: RefCell::default(), channel, on_complete })
    }

    pub fn enqueue(self: &Rc<Self>, id: RequestId, operation: Operation) {
        self.queue.borrow_mut().push_back((id, Some(operation)));
        if self.queue.borrow().len() == 1 {
            spawn_local(self.clone().run_first());
        }
    }

    async fn run_first(self: Rc<Self>) {
        loop {
            let Some((id, Some(operation))) =
                self.queue.borrow_mut().front_mut().map(|(id, first)| (*id, first.take()))
            else {
                return;
            };
            let result = self.run(operation).await;
            // It stays queued meanwhile, so that an operation that follows from it starts no second loop.
            (self.on_complete)(id, Completion::Store(result));
            self.queue.borrow_mut().pop_front();
        }
    }

    async fn run(&self, operation: Operation) -> Result<Output> {
        let is_write = operation.is_write();
        let transaction = IndexedDbTransaction(self.begin_transaction(is_write).await?);
        // A full disk aborts the transaction only when it commits, without an error on any request.
        let committed = Promise::new(&mut |resolve, _| {
            transaction.0.set_oncomplete(Some(&resolve));
            transaction.0.set_onabort(Some(&resolve));
        });
        let result = operation.execute(&transaction).await;
        if result.is_err() {
            let _ = transaction.0.abort();
        }
        let event = JsFuture::from(committed).await.map_err(to_store_error)?;
        match transaction.0.error() {
            Some(error) => return Err(to_store_error(error.into())),
            None if result.is_ok() && get_property(&event, "type") == "abort" => {
                return Err(to_store_error(JsValue::NULL));
            }
            None => {}
        }
        let _ =
            self.channel.as_ref().filter(|_| is_write).map(|channel| channel.post_message(&JsValue::NULL));
        result
    }

    /// The browser closes a connection when the site's data is cleared, so a failure opens a new one.
    async fn begin_transaction(&self, is_write: bool) -> Result<IdbTransaction> {
        let tables: Array = Table::VARIANTS.iter().map(|&table| JsValue::from(<&str>::from(table))).collect();
        let mode = if is_write { IdbTransactionMode::Readwrite } else { IdbTransactionMode::Readonly };
        let begin =
            |connection: &IdbDatabase| connection.transaction_with_str_sequence_and_mode(&tables, mode);
        if let Some(Ok(transaction)) = self.connection.borrow().as_ref().map(begin) {
            return Ok(transaction);
        }
        let connection = open_connection().await?;
        begin(self.connection.borrow_mut().insert(connection)).map_err(to_store_error)
    }
}

async fn open_connection() -> Result<IdbDatabase> {
    let factory = gloo_utils::window().indexed_db().and_then(|factory| factory.ok_or(JsValue::NULL));
    let request =
        factory.and_then(|factory| factory.open_with_u32(NAME, SCHEMA_VERSION)).map_err(to_store_error)?;
    let upgraded = request.clone();
    let _create_tables = EventListener::once(&request, "upgradeneeded", move |_| {
        let connection: IdbDatabase = upgraded.result().unwrap_throw().unchecked_into();
        Table::VARIANTS.iter().for_each(|&table| _ = connection.create_object_store(table.into()));
    });
    let connection: IdbDatabase = await_request(Ok(request.into())).await?.unchecked_into();
    // An open connection would block a newer release's upgrade, or the deletion of the database.
    let closing = connection.clone();
    EventListener::once(&connection, "versionchange", move |_| closing.close()).forget();
    Ok(connection)
}

async fn await_request(request: std::result::Result<IdbRequest, JsValue>) -> Result<JsValue> {
    let request = request.map_err(to_store_error)?;
    let settled = Promise::new(&mut |resolve, reject| {
        request.set_onsuccess(Some(&resolve));
        request.set_onerror(Some(&reject));
    });
    let result = JsFuture::from(settled).await.map_err(|_| get_property(&request, "error"));
    result.and_then(|_| request.result()).map_err(to_store_error)
}

fn to_store_error(exception: JsValue) -> StoreError {
    match exception.is_object().then(|| get_property(&exception, "name").as_string()).flatten() {
        Some(name) if name == "QuotaExceededError" => StoreError::QuotaExceeded,
        name => StoreError::Unavailable(name.unwrap_or("UnknownError".into())),
    }
}

fn to_bytes(value: JsValue) -> Option<Vec<u8>> {
    value.dyn_ref().map(Uint8Array::to_vec)
}

struct IndexedDbTransaction(IdbTransaction);

impl IndexedDbTransaction {
    fn get_store(&self, table: Table) -> Result<IdbObjectStore> {
        self.0.object_store(table.into()).map_err(to_store_error)
    }
}

impl Transaction for IndexedDbTransaction {
    async fn get(&self, table: Table, key: &str) -> Result<Option<Vec<u8>>> {
        Ok(to_bytes(await_request(self.get_store(table)?.get(&key.into())).await?))
    }

    async fn get_all(&self, table: Table) -> Result<Vec<Vec<u8>>> {
        let values: Array = await_request(self.get_store(table)?.get_all()).await?.unchecked_into();
        Ok(values.iter().filter_map(to_bytes).collect())
    }

    fn put(&self, table: Table, key: &str, value: &[u8]) -> Result<()> {
        self.get_store(table)?
            .put_with_key(&Uint8Array::from(value), &key.into())
            .map(drop)
            .map_err(to_store_error)
    }

    fn delete(&self, table: Table, key: &str) -> Result<()> {
        self.get_store(table)?.delete(&key.into()).map(drop).map_err(to_store_error)
    }
}

/// Asks the browser not to evict this site's data. It may refuse, and a page without HTTPS cannot ask.
pub fn request_persistence() {
    let manager = gloo_utils::window().navigator().storage();
    if let Some(Ok(request)) = (!manager.is_undefined()).then(|| manager.persist()) {
        spawn_local(async { _ = JsFuture::from(request).await });
    }
}
